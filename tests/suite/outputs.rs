//! No output destroys an input, misnames its format, or is left half written.

use std::fs;

use crate::support::Folder;

#[test]
fn no_output_of_any_command_replaces_a_file_that_it_reads_by_any_name() {
    let folder = Folder::new();
    folder.write("top.toml", "base = 'base.toml'");
    folder.write("base.toml", "ant.count = 3");
    fs::hard_link(folder.path("base.toml"), folder.path("link")).unwrap();
    for flag in ["run --csv", "run --trace", "run --save", "sweep --out", "sweep --plot", "--screenshot", "--record"] {
        for name in ["top.toml", "./base.toml", "link"] {
            folder.run(&format!("{flag} {name} top.toml")).fails_with(2, &[name, "which this command reads"]);
        }
    }
    assert_eq!([folder.read("top.toml"), folder.read("base.toml")], ["base = 'base.toml'", "ant.count = 3"]);
}

#[test]
fn only_a_save_may_replace_the_save_that_it_came_from() {
    let folder = Folder::new();
    folder.ok("run --seconds 1 --save a.save");
    folder.run("run a.save --csv a.save").fails_with(2, &["which this command reads"]);
    folder.run("a.save --screenshot a.save").fails_with(2, &["which this command reads"]);
    folder.ok("run a.save --seconds 1 --save a.save");
    assert_eq!(folder.json("run a.save --seconds 0")["ticks"], 60);
}

#[test]
fn a_picture_is_refused_if_its_name_promises_another_format() {
    let folder = Folder::new();
    for (arguments, better) in
        [("sweep --plot q.png", "q.svg"), ("--screenshot q.JPG", "q.png"), ("--record q.png", "q.gif")]
    {
        folder.run(arguments).fails_with(2, &[better]);
    }
    folder.ok("sweep --seeds 1 --seconds 1 --plot q.SVG");
    folder.ok("sweep --seeds 1 --seconds 1 --plot q.1");
}

#[test]
fn only_a_csv_whose_header_is_not_ascii_has_a_byte_order_mark() {
    for (name, has_mark) in [("门", true), ("door", false)] {
        let folder = Folder::new();
        folder.write("a.toml", format!("gates = [{{ name = '{name}', from = [0, 0], to = [9, 9] }}]"));
        folder.ok("run a.toml --seconds 1 --csv run.csv --trace trace.csv");
        let sweep = "sweep a.toml --seconds 1 --seeds 2 --out sweep.csv";
        folder.ok(sweep);
        let marked = ["run.csv", "sweep.csv", "trace.csv"].map(|file| folder.read(file).starts_with('\u{feff}'));
        assert_eq!(marked, [has_mark, has_mark, false]);
        folder.write("sweep.csv", folder.read("sweep.csv").repeat(2));
        assert!(folder.run(sweep).err.contains("2 runs are in the file already"));
    }
}

/// Runs `antnest` until `is_under_way`, and then presses Ctrl-C.
#[cfg(target_os = "linux")]
fn interrupt(folder: &Folder, arguments: &str, is_under_way: impl Fn() -> bool) {
    let mut command = folder.command("env");
    let mut child =
        command.args(["--default-signal", crate::support::PROGRAM]).args(arguments.split(' ')).spawn().unwrap();
    while !is_under_way() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    folder.shell(&format!("kill -INT {}", child.id()));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_leaves_whole_rows() {
    let folder = Folder::new();
    let is_long = || fs::metadata(folder.path("t.csv")).is_ok_and(|file| file.len() > 50_000);
    interrupt(&folder, "run --seconds 9000000 --trace t.csv --csv f.csv", is_long);
    // `table` refuses a row of another length than the header's.
    assert!(["t.csv", "f.csv"].iter().all(|file| folder.read(file).ends_with('\n') && folder.table(file).len() > 2));
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_during_a_save_leaves_no_draft_and_the_old_save() {
    let folder = Folder::new();
    folder.write("a.save", "old");
    let files = || fs::read_dir(folder.path("")).unwrap().flatten();
    let is_writing = || files().any(|file| file.metadata().is_ok_and(|it| it.len() > 100));
    interrupt(&folder, "run --set ant.count=400000 --seconds 0 --save a.save", is_writing);
    assert_eq!((files().count(), folder.read("a.save")), (1, "old".to_owned()));
}

#[test]
#[cfg(unix)]
fn writing_to_standard_output_adds_to_the_file_that_the_shell_has_opened() {
    let folder = Folder::new();
    for command in [
        "diagram ant --out /dev/stdout >> log",
        "run --seconds 1 --csv /dev/stdout >> log",
        "run --seconds 0 --save /dev/fd/3 3>> log",
    ] {
        folder.write("log", "earlier\n");
        assert_eq!(folder.shell(&format!("\"$0\" {command}")).code, Some(0));
        assert!(folder.read("log").starts_with("earlier\n") && folder.read("log").len() > 500, "{command}");
    }
}

#[test]
fn a_csv_file_has_a_byte_order_mark_if_any_row_needs_one() {
    let folder = Folder::new();
    for (word, is_marked) in [("plain", false), ("café", true)] {
        let edge = format!("{{ to = 'a', reason = '{word}', when = 'after(1)', then = [\"say('{word}')\"] }}");
        folder.write(
            "a.toml",
            format!("bug.count = 1\n[species.bug]\nstart = 'a'\nstates.a.check_conditions = [{edge}]"),
        );
        folder.ok("run a.toml --seconds 3.5 --seed 1 --log log.csv --trace trace.csv");
        for text in ["log.csv", "trace.csv"].map(|name| folder.read(name)) {
            assert!(text.starts_with(if is_marked { "\u{feff}tick" } else { "tick" }), "{text}");
            assert_eq!(text.matches(word).count(), 3);
        }
    }
}
