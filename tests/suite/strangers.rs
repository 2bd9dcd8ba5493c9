//! Someone else's file is safe to open, and what it says stays text.

use crate::support::Folder;

const WITH_A_SPRITE: &str = "bug.count = 1\n[species.bug]\nstart = 'a'\nstates.a = {}\nlook.sprite = 'sprite'\n";

#[test]
fn a_sprite_must_be_a_picture_of_a_modest_size() {
    let png = |side: u32| {
        [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", &side.to_be_bytes()[..], &side.to_be_bytes(), &[8, 6, 0, 0, 0]].concat()
    };
    let folder = Folder::new();
    folder.write("a.toml", WITH_A_SPRITE);
    for (bytes, words) in [
        (b"secret".to_vec(), "not a picture"),
        (b"<key>secret</key>".to_vec(), "not a picture"),
        (png(20_000), "limit is 16777216"),
    ] {
        folder.write("sprite", bytes);
        let ran = folder.run("run a.toml --seconds 0 --save a.save");
        ran.fails_with(2, &["a.toml:5", words]);
        assert!(!ran.err.contains("secret") && !folder.path("a.save").exists());
    }
    folder.write("sprite", png(4096));
    folder.ok("run a.toml --seconds 0");
}

#[test]
fn a_sprite_with_parts_that_are_not_drawn_gets_a_notice() {
    let folder = Folder::new();
    folder.write("a.toml", WITH_A_SPRITE);
    folder.write("sprite", "<svg xmlns='http://www.w3.org/2000/svg'><text>A</text><image href='other.svg'/></svg>");
    let notices = folder.json("run a.toml --seconds 0")["notices"].to_string();
    assert!(notices.contains("`<text>`, which is not drawn") && notices.contains("`<image>`"), "{notices}");
}

#[test]
fn an_error_quotes_nothing_of_a_base_that_is_not_a_toml_file() {
    let folder = Folder::new();
    folder.write("a.toml", "base = 'keys.txt'");
    for text in ["secret words", "secret = 1", "ant.picks = 'secret'", "base = 'secret'", "[species.secret]"] {
        folder.write("keys.txt", text);
        let ran = folder.run("run a.toml");
        ran.fails_with(2, &["a.toml:1", "keys.txt"]);
        assert!(!ran.err.contains("secret"), "{}", ran.err);
    }
    folder.write("keys.txt", "ant.count = 1");
    assert_eq!(folder.json("run a.toml --seconds 0")["population"]["ant"], 1);
}

#[test]
fn control_characters_reach_the_terminal_as_escapes() {
    let forged = r"x\ntest result: ok\u001b[8m\u009b\u202e";
    let folder = Folder::new();
    for text in [
        format!("[[tests]]\nname = \"{forged}\"\nentities = [{{ species = 'ant' }}]\nexpect.to = 'seeking'"),
        format!("[[tests]]\nname = 'a'\nentities = [{{ species = 'ant' }}]\nexpect.sends = \"{forged}\""),
        format!("\"{forged}\" = 1"),
        format!("base = \"{forged}.toml\""),
        format!("entities = [{{ species = \"{forged}\" }}]"),
        format!("[species.\"{forged}\"]"),
        "about = \u{1b}[8m".to_owned(),
    ] {
        folder.write("a.toml", &text);
        let ran = folder.run("test a.toml");
        let all = ran.out + &ran.err;
        assert!(ran.code != Some(0) && all.contains("\\u001b[8m"), "{text}\n{all}");
        assert!(!all.contains(['\u{1b}', '\u{9b}', '\u{202e}']) && !all.contains("\ntest result: ok"), "{text}\n{all}");
    }
}

#[test]
fn a_diagram_is_xml_whatever_a_reason_holds() {
    let folder = Folder::new();
    let edge = r#"{ to = "a", reason = "<\uFFFE&\uFFFF", when = "false" }"#;
    folder.write("a.toml", format!("[species.bug]\nstart = 'a'\nstates.a.check_conditions = [{edge}]"));
    folder.ok("diagram bug a.toml --out a.svg");
    assert!(roxmltree::Document::parse(&folder.read("a.svg")).is_ok());
}

#[test]
fn mermaid_keeps_a_state_apart_from_its_parent_s_start() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        "[species.bug]\nstart = 'day'\nstates.day.first = 'day_start'\nstates.day_start.within = 'day'",
    );
    let diagram = folder.ok("diagram bug a.toml");
    assert!(diagram.contains("state \"day#95;start\" as S1") && diagram.contains("[*] --> S1"), "{diagram}");
}
