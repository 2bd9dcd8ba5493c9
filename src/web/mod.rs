//! The web page: eframe shows the workbench on a canvas, and the scripts in `page/` do all that needs the browser.
//!
//! `scripts/web` packs both into one HTML file. The functions here are what `page/main.js` calls.

mod app;
mod browser;
mod paint;
mod request;

use std::cell::{OnceCell, RefCell};
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

use eframe::web_sys::HtmlCanvasElement;
use eframe::{WebOptions, WebRunner};
use wasm_bindgen::prelude::*;

use self::app::App;
use self::browser::{Browser, page};
use self::request::Request;
use crate::document::{Document, Origin};
use crate::error::{Error, Result};
use crate::scenario::{Level, Scenario, new_seed};
use crate::species::Catalogue;
use crate::time::Tick;
use crate::workbench::{Host, Opening, Workbench};

/// How long [`run`] goes on before it lets the browser draw.
const SLICE: Duration = Duration::from_millis(30);

thread_local! {
    static PROGRAM: OnceCell<Rc<Program>> = const { OnceCell::new() };
}

/// The page's state. It outlasts the canvas, which is replaced when its WebGL context is lost.
struct Program {
    catalogue: Catalogue,
    bench: Rc<RefCell<Workbench>>,
    runner: WebRunner,
}

/// Starts the page's workbench, with a catalogue of your own. `scripts/web` makes the page.
pub fn main(catalogue: Catalogue) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| page::crash(&panic.to_string())));
    match Program::new(catalogue) {
        Ok(program) => {
            PROGRAM.with(|cell| drop(cell.set(Rc::new(program))));
            ExitCode::SUCCESS
        }
        Err(error) => {
            page::crash(&error.to_string());
            ExitCode::FAILURE
        }
    }
}

impl Program {
    fn new(catalogue: Catalogue) -> Result<Self> {
        let scenario = Scenario::open_in(&Browser, catalogue.opens.as_ref(), &catalogue)?;
        let world = scenario.build(new_seed()?)?;
        let bench = Workbench::new(Opening::on(Level::new(scenario, &world), world), Rc::new(Browser))?;
        Ok(Self { catalogue, bench: Rc::new(RefCell::new(bench)), runner: WebRunner::new() })
    }

    fn get() -> Result<Rc<Self>, JsError> {
        PROGRAM.with(|cell| cell.get().cloned()).ok_or_else(|| JsError::new("the program has not started"))
    }
}

/// Opens what a request's JSON asks for, or shows why it can't. Returns a number that tells this opening from others.
#[wasm_bindgen]
pub fn open(request: &str, is_the_first: bool) -> Result<u32, JsError> {
    let program = Program::get()?;
    let session = &mut program.bench.borrow_mut().session;
    if let Err(error) = serde_json::from_str::<Request>(request)?.carry_out(session) {
        session.problem = Some(error.to_string());
    }
    if is_the_first {
        session.forget_steps();
    }
    Ok(session.fresh_starts)
}

/// Hands over one of the files that have been chosen to be judged. It is not stored.
#[wasm_bindgen]
pub fn receive(name: &str, bytes: &[u8]) -> Result<(), JsError> {
    let fits = crate::limits::HANDED_IN_BYTES.check(bytes.len() as u64, "size").map_err(|error| error.at(name));
    let document = fits.and_then(|()| Document::of_file(name.as_ref(), bytes));
    Program::get()?.bench.borrow_mut().session.receive(name.trim_end_matches(".toml").to_owned(), document);
    Ok(())
}

/// Shows the workbench on a canvas, in the place of any that it was on.
#[wasm_bindgen]
pub async fn show(canvas: HtmlCanvasElement) -> Result<(), JsValue> {
    let program = Program::get()?;
    let bench = program.bench.clone();
    let options = WebOptions { dithering: false, ..WebOptions::default() };
    program.runner.start(canvas, options, Box::new(|start| Ok(Box::new(App::new(&start.egui_ctx, bench))))).await
}

/// What `antnest run --json` prints, for a built-in scenario's name or a file's text.
#[wasm_bindgen]
pub async fn run(scenario: String, seed: Option<String>, seconds: f64) -> Result<String, JsError> {
    let catalogue = &Program::get()?.catalogue;
    let most = crate::limits::SECONDS.most as f64;
    if !(0.0..=most).contains(&seconds) {
        return Err(Error::input("it is out of range", format!("use a number from 0 to {most}")).at("seconds").into());
    }
    let is_a_name = !scenario.is_empty() && !scenario.contains(['=', '[', '#', '\n']);
    let scenario = match is_a_name {
        true => Scenario::open_in(&Browser, scenario.as_ref(), catalogue)?,
        false => Scenario::read(&Browser, Document::new(Origin::Text("scenario".to_owned()), &scenario), catalogue)?,
    };
    let mut world = scenario.build(request::seed(seed.as_deref())?)?;
    let end = Tick::nearest(seconds);
    while world.tick() < end {
        page::breathe().await;
        let deadline = Browser.now() + SLICE;
        while world.tick() < end && Browser.now() < deadline {
            world.try_process().map_err(Error::from)?;
        }
    }
    Ok(serde_json::to_string(&world.summary())?)
}
