//! The command line.

mod arguments;
mod check;
mod diagram;
mod entity;
mod for_game;
mod game_report;
mod mark;
mod outputs;
mod report;
mod run;
mod runs;
mod shell;
mod start;
mod sweep;
mod tape;
mod test;
mod tournament;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};

use self::arguments::{Arguments, CliCommand, RunArguments, WindowArguments};
use crate::catalogue::Catalogue;
use crate::document::{Document, Origin};
use crate::error::{Error, Result};
use crate::files::Disk;
use crate::scenario::{LESSONS, Scenario, lesson_title};
use crate::tapes::is_a_tape;
use crate::teaching::{Task, starter_entry};
use crate::text::{visible, visible_lines};
use crate::time::Tick;
#[cfg(feature = "window")]
use crate::workbench::{Opening, TapeFile};
use crate::world::Contest;

/// Runs the whole `antnest` command line, window included, with a catalogue of your own.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     antnest::main(antnest::Catalogue::builtin().opening("garden"))
/// }
/// ```
///
/// The code is 0 for success, 2 for bad arguments or settings, and 1 for any other failure.
pub fn main(catalogue: Catalogue) -> ExitCode {
    crate::interrupt::handle();
    // On Windows, it is the program that expands wildcards.
    let obeyed = catalogue.validate().and_then(|()| match Arguments::parse_from(wild::args_os()) {
        Arguments { command: Some(CliCommand::Lesson { lesson }), .. } => open_lesson(&lesson, &catalogue),
        Arguments { command: Some(command), .. } => {
            let gives_a_verdict = matches!(command, CliCommand::Test { .. } | CliCommand::Check(_));
            match obey(command, &catalogue) {
                // The verdict was never reached, or never told, so it must not be taken for a pass.
                Err(error) if error.is_closed_pipe() && gives_a_verdict => Ok(ExitCode::FAILURE),
                obeyed => obeyed.map(|()| ExitCode::SUCCESS),
            }
        }
        Arguments { window, .. } => open_window(window, &catalogue),
    });
    obeyed.unwrap_or_else(|error| conclude(Err(error)))
}

/// Tells the user of any error, and gives the exit code.
fn conclude(result: Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            tell(format!("error: {error}"));
            ExitCode::from(if error.is_bad_input() { 2 } else { 1 })
        }
    }
}

fn obey(command: CliCommand, catalogue: &Catalogue) -> Result<()> {
    match command {
        CliCommand::Run(arguments) => run::run(start::open(&arguments.world, catalogue)?, &arguments),
        CliCommand::Sweep(arguments) => sweep::sweep(&arguments, catalogue),
        CliCommand::Diagram { species, scenario, out } => diagram::diagram(&species, scenario, out, catalogue),
        CliCommand::Machine { species, scenario, for_game: true } => for_game::machine(&species, scenario, catalogue),
        CliCommand::Machine { species, .. } => {
            let file = catalogue.machine_file(&species)?;
            print(if species == Contest::SIDES[0] {
                starter_entry(&Document::new(Origin::Builtin("arena"), file)).text().to_owned()
            } else {
                file.to_owned()
            })
        }
        CliCommand::Words => print(catalogue.page_of_words()),
        CliCommand::Test { files } => test::test(&files, catalogue),
        CliCommand::HandOut { task } => print(Task::open(&task, &Disk, catalogue)?.handed_out(&Disk)?.text()),
        CliCommand::Mark(arguments) => mark::mark(&arguments, catalogue),
        CliCommand::Match(arguments) => tournament::play(&arguments, catalogue),
        CliCommand::Check(ref arguments) if let Some(path) = tape::named_by(&arguments.world)? => {
            tape::check(path, arguments.json)
        }
        CliCommand::Explain(arguments) if is_a_tape(&arguments.save) => tape::explain(&arguments),
        CliCommand::Extract { entity, rust, out } if is_a_tape(&entity.save) => tape::extract(&entity, rust, out),
        CliCommand::Check(arguments) => check::check(&arguments, catalogue),
        CliCommand::Explain(arguments) => entity::explain(&arguments, catalogue),
        CliCommand::Extract { entity, rust, out } => entity::extract(&entity, rust, out, catalogue),
        CliCommand::Lessons | CliCommand::Lesson { .. } => {
            let line =
                |(number, (name, text)): (u32, (&str, &str))| format!("{number}  {name:<17} {}\n", lesson_title(text));
            print(String::from_iter((1..).zip(LESSONS).map(line)) + "\nBegin with `antnest lesson 1`.\n")
        }
        CliCommand::Scenarios => {
            let line = |name| match Scenario::open(name, catalogue) {
                Ok(scenario) => format!("{name:<15} {}\n", visible(scenario.plan.about)),
                Err(error) => format!("{name:<15} It does not fit this program's species: {}\n", error.in_a_line()),
            };
            print(catalogue.scenario_names().map(line).collect::<String>())
        }
        CliCommand::Constants(choice) => print(start::scenario(&choice, catalogue)?.with_every_constant(&Disk)?.text()),
    }
}

fn open_lesson(lesson: &Path, catalogue: &Catalogue) -> Result<ExitCode> {
    let (path, is_new) = Task::open(lesson, &Disk, catalogue)?.begin_in(&Disk)?;
    let how = if is_new { "is your copy" } else { "is there already, and is left as it is" };
    let test = ["test".to_owned(), shell::path(&path)];
    tell(format!("antnest: {} {how}. This marks it: {}", path.display(), shell::command(test)));
    let mut arguments = WindowArguments::default();
    arguments.world.choice.scenario = Some(path);
    open_window(arguments, catalogue)
}

/// With no display, or in a build with no window, plain `antnest` still runs its scenario.
fn open_window(mut arguments: WindowArguments, catalogue: &Catalogue) -> Result<ExitCode> {
    // Behind a tape, the window has whatever it opens with.
    let tape = tape::named_by(&arguments.world)?.map(Path::to_owned);
    arguments.world.choice.scenario.take_if(|_| tape.is_some());
    let start = start::open(&arguments.world, catalogue)?;
    outputs::check_picture(arguments.screenshot.as_deref(), "png")?;
    outputs::check_picture(arguments.record.as_deref(), "gif")?;
    outputs::check(
        &[&arguments.screenshot, &arguments.record],
        &[start.inputs(), Vec::from_iter(tape.clone())].concat(),
    )?;

    #[cfg(feature = "window")]
    let (why, fix) = match crate::desktop::Screen::open(&start.scenario.plan.name)? {
        Some(screen) => {
            let (level, world) = start.into_level()?;
            let opening = opening(Opening::on(level, world), &arguments, tape.as_deref())?;
            let showing =
                crate::desktop::Showing { opening, screenshot: arguments.screenshot, record: arguments.record };
            if tape.is_some() {
                return screen.show(showing, |ended| conclude(ended.map(|_| ())));
            }
            return screen.show(showing, |ended| conclude(ended.and_then(|world| print(report::headline(world)))));
        }
        None if cfg!(any(windows, target_os = "macos")) => ("found no display", "run it on a desktop"),
        None => ("found no display", "run it on a desktop, or under `xvfb-run`"),
    };
    #[cfg(not(feature = "window"))]
    let (why, fix) = ("this build has no window", "build it with the `window` feature");

    if arguments.screenshot.is_some() || arguments.record.is_some() {
        return Err(Error::failure(format!("{why}, so nothing can be drawn"), fix));
    }
    if let Some(path) = tape {
        tell(format!("antnest: {why}, so the tape's brains are only listed"));
        return tape::list(&path).map(|()| ExitCode::SUCCESS);
    }
    tell(format!("antnest: {why}, so the scenario runs without a window"));
    let seconds = arguments.seconds.or(arguments.pause_at.map(Tick));
    run::run(start, &RunArguments { world: arguments.world, seconds, ..RunArguments::default() })?;
    Ok(ExitCode::SUCCESS)
}

/// Has the window start where the arguments say: in the world, or else on a tape.
#[cfg(feature = "window")]
fn opening(usual: Opening, arguments: &WindowArguments, tape: Option<&Path>) -> Result<Opening> {
    let pause_at = arguments.pause_at.map(Tick);
    let Some(path) = tape else {
        let threads = arguments.world.threads.map_or(0, usize::from);
        let select = arguments.select.map(|id| entity::id_of(id, "--select")).transpose()?;
        return Ok(Opening { threads, seconds: arguments.seconds, pause_at, select, ..usual });
    };
    if pause_at.is_some() {
        return Err(Error::input("a tape's brains each have their own ticks", "use `--seconds`").at("--pause-at"));
    }
    let file = TapeFile::new(path.display(), crate::tapes::bytes_of(path, &Disk)?);
    Ok(Opening {
        tape: Some(TapeFile { id: arguments.select, seconds: arguments.seconds.map(Tick::seconds), ..file }),
        ..usual
    })
}

/// All output goes through this or `tell`, so that no file's text can give a terminal commands.
fn print(text: impl Display) -> Result<()> {
    let mut out = io::stdout().lock();
    write!(out, "{}", visible_lines(text))
        .and_then(|()| out.flush())
        .map_err(|error| Error::writing(Path::new("standard output"), error))
}

/// Writes a line to standard error. If that is closed, there is nobody to tell.
fn tell(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", visible_lines(text));
}

/// A pool of so many threads, or else of one for each core.
fn thread_pool(threads: Option<u16>) -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build();
    pool.map_err(|error| Error::failure(format!("the threads could not start: {error}"), "lower `--threads`"))
}

fn print_json(value: impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string_pretty(&value).map_err(|error| Error::failure(error, "leave out `--json`"))? + "\n")
}

/// A bar on standard error, which shows only on a terminal and leaves nothing behind.
fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}} of {{len}} {unit}, {{eta}} left"));
    ProgressBar::new(length)
        .with_style(style.unwrap_or(ProgressStyle::default_bar()))
        .with_finish(indicatif::ProgressFinish::AndClear)
}
