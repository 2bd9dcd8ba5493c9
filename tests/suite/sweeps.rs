//! Sweeps: their rows, resuming, shards and summaries.

use std::collections::HashSet;
use std::process::Stdio;

use crate::support::{Folder, PROGRAM};

const SWEEP: &str = "sweep classic --vary ant.count=7,31 --seeds 5 --seconds 30";

#[test]
fn ten_runs_give_ten_rows_that_each_rerun() {
    let folder = Folder::new();
    let printed = folder.ok(&format!("{SWEEP} --out s.csv"));
    let rows = folder.table("s.csv");
    assert_eq!(rows[0][..3], ["ant.count", "seed", "checksum"]);
    assert_eq!((rows.len(), rows[1..].iter().map(|row| &row[2]).collect::<HashSet<_>>().len()), (11, 10));
    let delivered = rows[0].iter().position(|name| name == "counts.leaf.delivered").unwrap();
    for row in &rows[1..] {
        let json = folder.json(&format!("run classic --seconds 30 --set ant.count={} --seed {}", row[0], row[1]));
        assert_eq!(
            (json["checksum"].as_str().unwrap(), json["counts"]["leaf.delivered"].to_string()),
            (&*row[2], row[delivered].clone())
        );
    }
    let harvest = printed.split("\n\n").find(|part| part.starts_with("counts.leaf.delivered")).unwrap();
    assert!(harvest.contains(" ± ") && harvest.trim_end().ends_with("more"), "{harvest}");
}

#[test]
fn joined_shards_give_the_same_file_and_summary() {
    let folder = Folder::new();
    let whole = folder.ok(&format!("{SWEEP} --out whole.csv"));
    let shard = |number: u8| {
        (folder.ok(&format!("{SWEEP} --shard {number}/3 --out {number}.csv")), folder.read(&format!("{number}.csv"))).1
    };
    folder.write("joined.csv", [3, 1, 2].map(shard).concat());
    let joined = folder.run(&format!("{SWEEP} --out joined.csv"));
    assert!(joined.err.contains("10 runs are in the file already, and 0 runs are left"), "{joined:?}");
    assert_eq!((joined.out, folder.read("joined.csv")), (whole, folder.read("whole.csv")));
}

#[test]
fn a_killed_sweep_resumes_to_the_same_file() {
    let folder = Folder::new();
    let sweep = SWEEP.replace("30", "200");
    folder.ok(&format!("{sweep} --out whole.csv"));
    let mut child = folder
        .command(PROGRAM)
        .args(sweep.split(' '))
        .args(["--out=s.csv", "--threads=1"])
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while std::fs::read_to_string(folder.path("s.csv")).unwrap_or_default().lines().count() < 3
        && child.try_wait().unwrap().is_none()
    {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    folder.write("s.csv", folder.read("s.csv") + "31,5,half a ro");
    assert!(folder.run(&format!("{sweep} --out s.csv")).err.contains("in the file already"));
    assert_eq!(folder.read("s.csv"), folder.read("whole.csv"));
}

#[test]
fn another_sweep_s_file_or_anyone_else_s_is_refused_and_left_alone() {
    let folder = Folder::new();
    folder.ok(&format!("{SWEEP} --out s.csv"));
    folder.write("notes.csv", "my notes, with no newline");
    let before = (folder.read("s.csv"), folder.read("notes.csv"));
    for other in [
        SWEEP.replace("30", "31"),
        SWEEP.replace("7,", "8,"),
        format!("{SWEEP} --set ant.sight=9"),
        format!("{SWEEP} --seed 2"),
    ] {
        folder.run(&format!("{other} --out s.csv")).fails_with(2, &["s.csv", "different sweep"]);
    }
    folder.run(&format!("{SWEEP} --out notes.csv")).fails_with(2, &["notes.csv", "different sweep"]);
    assert_eq!((folder.read("s.csv"), folder.read("notes.csv")), before);
}

#[test]
fn every_key_and_value_is_checked_before_the_first_run() {
    for (arguments, word) in [
        ("--vary ant.count=5,-1", "negative"),
        ("--vary ant.cont=5", "did you mean"),
        ("--vary ant.count=5,5.0", "listed twice"),
        ("--vary ant.count=5 --vary ant.count=6", "varied twice"),
        ("--vary ant.count=5 --set ant.count=6", "--set"),
        ("--vary ant.count=5,100000 --vary world.tiles=[1,1],[200,200]", "limit is 3000000"),
        ("--vary ant.count=1,2 --seeds 99999", "limit is 100000"),
        ("--shard 4/3", "I from 1 to N"),
        ("--show nothing", "no figure"),
    ] {
        let folder = Folder::new();
        folder.run(&format!("sweep --out s.csv --seconds 9000000 {arguments}")).fails_with(2, &[word]);
        assert!(!folder.path("s.csv").exists());
    }
}

#[test]
fn ranges_combine_and_a_species_in_one_setting_has_columns_in_all() {
    let folder = Folder::new();
    folder.ok("sweep --vary ant.hunt_speed=[90,150],[160,210] --vary frog.count=0,1 --seeds 1 --seconds 1 --out s.csv");
    let rows = folder.table("s.csv");
    let frogs = rows[0].iter().position(|name| name == "population.frog").unwrap();
    let cells: Vec<_> = rows[1..].iter().map(|row| [&*row[0], &row[1], &row[frogs]]).collect();
    assert_eq!(
        cells,
        [["[90, 150]", "0", "0"], ["[90, 150]", "1", "1"], ["[160, 210]", "0", "0"], ["[160, 210]", "1", "1"]]
    );
}

#[test]
fn odd_names_stay_text_in_csv_and_svg() {
    let folder = Folder::new();
    folder.write("=a&b.toml", "gates = [{ name = '=1+1, \"<b>\"', from = [320, 0], to = [320, 480] }]");
    folder.ok("sweep =a&b.toml --seeds 2 --seconds 5 --out s.csv --plot s.svg");
    assert!(folder.table("s.csv")[0].contains(&"counts.gate.=1+1, \"<b>\"".to_owned()));
    let svg = folder.read("s.svg");
    assert!(svg.contains("=1+1, &quot;&lt;b&gt;&quot;") && svg.contains("=a&amp;b") && !svg.contains("<b>"));
}

#[cfg(target_os = "linux")]
#[test]
fn rows_from_another_build_are_used_only_on_request() {
    let folder = Folder::new();
    let summary = folder.ok(&format!("{SWEEP} --out s.csv"));
    let before = folder.read("s.csv");
    // A copy by another process, since a file that this one has had open for writing may be too busy to run.
    assert_eq!(folder.shell("cp \"$0\" rebuilt && echo more >> rebuilt").code, Some(0));
    let rebuilt = |flags: &str| folder.shell(&format!("./rebuilt {SWEEP} --out s.csv {flags}"));
    rebuilt("").fails_with(2, &["s.csv:2", "another build", "--any-build"]);
    assert_eq!(folder.read("s.csv"), before);
    let accepted = rebuilt("--any-build");
    assert!(accepted.out == summary && accepted.err.contains("10 rows are from another build"), "{accepted:?}");
}

#[test]
fn a_file_that_another_program_has_changed_is_refused_with_the_real_cause() {
    let folder = Folder::new();
    let sweep = "sweep --vary scent.food_trail=true,false --seeds 2 --seconds 7 --out s.csv";
    let summary = folder.ok(sweep);
    let good = folder.read("s.csv");
    let row = folder.table("s.csv").remove(1);
    let long = row.iter().find(|cell| cell.starts_with("0.") && cell.len() > 17).unwrap();
    let utf16 = format!("\u{feff}{good}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, words) in [
        (good.replace(long, &long[..17]).into_bytes(), &["s.csv:2", "spreadsheet", "15 digits"][..]),
        (good.replace("true", "TRUE").into_bytes(), &["s.csv:2", "spreadsheet", "`TRUE`"]),
        (good.replace(',', ";").into_bytes(), &["s.csv:1", "spreadsheet", "semicolons"]),
        (good.replace(&row[2], "1.2E+15").into_bytes(), &["s.csv:2", "spreadsheet", "checksum", "1.2E+15"]),
        (good.replace(long, "NaN").into_bytes(), &["s.csv:2", "`NaN`", "not a number"]),
        (format!("{good}\n\ntrue,1,torn\n").into_bytes(), &["s.csv:8", "damaged"]),
        (utf16, &["s.csv:1", "UTF-16", "PowerShell"]),
    ] {
        folder.write("s.csv", &bytes);
        folder.run(sweep).fails_with(2, words);
        assert_eq!(std::fs::read(folder.path("s.csv")).unwrap(), bytes);
    }
    folder.write("s.csv", format!("\u{feff}{}", good.replace('\n', "\r\n")));
    assert_eq!((folder.ok(sweep), folder.read("s.csv")), (summary, good));
}

#[test]
fn a_range_takes_in_both_its_ends() {
    let folder = Folder::new();
    folder.ok("sweep --vary ant.sight=0.1..0.3:0.1,50,60..61 --seeds 1 --seconds 0 --out a.csv");
    assert_eq!(
        Vec::from_iter(folder.table("a.csv")[1..].iter().map(|row| &row[0])),
        ["0.1", "0.2", "0.3", "50", "60", "61"]
    );
    for range in ["9..1", "1..9:0", "1..", "0..1e9:0.001"] {
        folder.run(&format!("sweep --vary ant.sight={range}")).fails_with(2, &["--vary"]);
    }
}

#[test]
fn the_best_setting_is_named_with_those_that_can_t_be_told_from_it() {
    let ranking = |figure: &str| {
        let text =
            Folder::new().ok(&format!("sweep --vary ant.sight=1,100,101 --seeds 4 --seconds 20 --best {figure}"));
        Vec::from_iter(text.lines().rev().take(3).map(str::to_owned))
    };
    let [third, second, first] = &ranking("leaf.delivered")[..] else { panic!() };
    assert!(first.ends_with("  the best") && second.ends_with("can't be told from the best"));
    assert!(third.contains("ant.sight=1 ") && third.ends_with("worse"));
    assert!(ranking("-leaf.delivered")[2].contains("ant.sight=1 "));
}

#[test]
fn varying_a_key_that_nothing_reads_gets_a_warning() {
    let warnings = |key: &str| Folder::new().run(&format!("sweep --vary {key}=5,9 --seeds 1 --seconds 9")).err;
    assert!(
        warnings("soldier.sight").contains("nothing in this scenario reads `soldier.sight`, as it has no `soldier`")
    );
    assert!(warnings("scent.food_half_life").contains("no species in it uses that scent"));
    assert!(warnings("jump.wait").contains("made no difference"));
    assert_eq!(warnings("soldier.count") + &warnings("ant.count"), "");
}
