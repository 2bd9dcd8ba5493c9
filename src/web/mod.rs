//! The web page: eframe shows the workbench on a canvas, and the scripts in `page/` do all that needs the browser,
//! which includes laying out the plain view.
//!
//! `scripts/web` packs both into one HTML file. The functions here are what those scripts call.

mod app;
mod browser;
mod paint;
mod program;

use std::cell::OnceCell;
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

use eframe::WebOptions;
use eframe::web_sys::HtmlCanvasElement;
use wasm_bindgen::prelude::*;

use self::app::PageApp;
use self::browser::{Browser, page};
use self::program::PageProgram;
use crate::catalogue::Catalogue;
use crate::document::{Document, Origin};
use crate::error::{Error, Result};
use crate::files::Bundle;
use crate::scenario::Scenario;
use crate::time::Tick;
use crate::workbench::command::Open;
use crate::workbench::{Platform, Upload, plain, seed_in};

/// How long [`run`] goes on before it lets the browser draw.
const SLICE: Duration = Duration::from_millis(30);

thread_local! {
    static PROGRAM: OnceCell<Rc<PageProgram>> = const { OnceCell::new() };
}

/// Starts the page's workbench, with a catalogue of your own. `scripts/web` makes the page.
pub fn main(catalogue: Catalogue) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| page::crash(&panic.to_string())));
    match PageProgram::new(catalogue) {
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

fn program() -> Result<Rc<PageProgram>, JsError> {
    PROGRAM.with(|cell| cell.get().cloned()).ok_or_else(|| JsError::new("the program has not started"))
}

/// Opens what an address, given as JSON, asks for.
#[wasm_bindgen]
pub fn visit(address: &str, is_the_first: bool) -> Result<(), JsError> {
    let address = serde_json::from_str(address)?;
    program()?.obey(if is_the_first { Open::FirstAddress(address) } else { Open::Address(address) });
    Ok(())
}

/// Hands over one of the files that the user has chosen. [`open`], [`judge`] or [`take_a_drop`] then takes them all.
#[wasm_bindgen]
pub fn receive(name: String, bytes: Vec<u8>) -> Result<(), JsError> {
    program()?.uploads.borrow_mut().push(Upload { name, bytes });
    Ok(())
}

#[wasm_bindgen]
pub fn open() -> Result<(), JsError> {
    let program = program()?;
    // A level's files name each other as if they were all in one folder.
    let by_its_name =
        |Upload { name, bytes }| Upload { name: name.rsplit('/').next().unwrap_or(&name).to_owned(), bytes };
    program.obey(Open::Uploads(program.uploads.take().into_iter().map(by_its_name).collect()));
    Ok(())
}

#[wasm_bindgen]
pub fn judge() -> Result<(), JsError> {
    let program = program()?;
    program.purpose.get().into_iter().for_each(|purpose| program.judge(purpose));
    Ok(())
}

/// What dropped files are for depends on the view that is open.
#[wasm_bindgen]
pub fn take_a_drop() -> Result<(), JsError> {
    let program = program()?;
    let purpose = {
        let uploads = program.uploads.borrow();
        let paths = Vec::from_iter(uploads.iter().map(|upload| Path::new(&upload.name)));
        program.bench.borrow().purpose_of_a_drop(&paths, uploads.iter().any(|upload| upload.name.contains('/')))
    };
    let Some(purpose) = purpose.filter(|_| !program.is_plain.get()) else { return open() };
    program.judge(purpose);
    Ok(())
}

/// Has the workbench look at the store, which another tab has changed.
#[wasm_bindgen]
pub fn wake() -> Result<(), JsError> {
    program()?.wake();
    Ok(())
}

/// Whether the program can go on. One that has run out of memory or of stack was cut short with its workbench in use.
#[wasm_bindgen]
pub fn is_whole() -> bool {
    program().is_ok_and(|program| program.bench.try_borrow_mut().is_ok())
}

/// Does a frame's work with no frame, for a hidden tab or the plain view. Returns whether any long work is left.
#[wasm_bindgen]
pub fn advance() -> Result<bool, JsError> {
    let program = program()?;
    program.advance();
    Ok(program.bench.borrow().session().jobs.are_busy())
}

/// Whether anything may have changed in the last moment.
#[wasm_bindgen]
pub fn is_moving() -> Result<bool, JsError> {
    Ok(program()?.bench.borrow().is_moving())
}

#[wasm_bindgen]
pub fn set_plain(is_plain: bool) -> Result<(), JsError> {
    let program = program()?;
    program.is_plain.set(is_plain);
    program.wake();
    Ok(())
}

/// All that the plain view shows, as JSON.
#[wasm_bindgen]
pub fn sheet() -> Result<String, JsError> {
    let sheet = program()?.bench.borrow_mut().sheet();
    Ok(serde_json::to_string(&sheet)?)
}

/// The words that a search finds, as JSON.
#[wasm_bindgen]
pub fn words_about(search: &str) -> Result<String, JsError> {
    let words = plain::words_about(search, program()?.bench.borrow().session());
    Ok(serde_json::to_string(&words)?)
}

/// Carries out a request of the plain view's, given as JSON.
#[wasm_bindgen]
pub fn request(request: &str) -> Result<(), JsError> {
    let (program, request) = (program()?, serde_json::from_str(request)?);
    program.bench.borrow_mut().request(request);
    program.run_errands(&mut program.bench.borrow_mut());
    program.wake();
    Ok(())
}

/// Shows the workbench on a canvas, in the place of any that it was on.
#[wasm_bindgen]
pub async fn show(canvas: HtmlCanvasElement) -> Result<(), JsValue> {
    let program = program()?;
    let shown = program.clone();
    let options = WebOptions { dithering: false, ..WebOptions::default() };
    program.runner.start(canvas, options, Box::new(|start| Ok(Box::new(PageApp::new(&start.egui_ctx, shown))))).await
}

/// What `antnest run --json` prints, for a built-in scenario's name or a file's text.
#[wasm_bindgen]
pub async fn run(scenario: String, seed: Option<String>, seconds: f64) -> Result<String, JsError> {
    let catalogue = &program()?.catalogue;
    let most = crate::limits::SECONDS.most as f64;
    if !(0.0..=most).contains(&seconds) {
        return Err(Error::input("it is out of range", format!("use a number from 0 to {most}")).at("seconds").into());
    }
    let is_a_name = !scenario.is_empty() && !scenario.contains(['=', '[', '#', '\n']);
    let scenario = match is_a_name {
        true => Scenario::open_in(&Bundle::default(), scenario.as_ref(), catalogue)?,
        false => Scenario::read(
            &Bundle::default(),
            Document::new(Origin::Text("scenario".to_owned()), &scenario),
            catalogue,
        )?,
    };
    let mut world = scenario.build(seed_in(seed.as_deref())?)?;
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
