//! Packs a program's WebAssembly and the files of `src/web/page` into one HTML file. `scripts/web` runs it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use libdeflater::{CompressionLvl, Compressor};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [program, page, licences, out] = &Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from))[..] else {
        bail!("usage: pack PROGRAM.wasm PAGE_FOLDER LICENCES.txt OUT.html");
    };
    let mut bound = Bindgen::new().input_path(program).web(true)?.remove_name_section(true).generate_output()?;

    let read = |name: &str| fs::read_to_string(page.join(name)).with_context(|| format!("{name} can't be read"));
    let html = read("index.html")?
        .replace("/* STYLE */", &(read("page.css")? + &read("plain.css")?))
        .replace("/* PLAIN */", &read("plain.html")?)
        .replace("/* LICENCES */", &packed(&fs::read(licences)?)?)
        .replace("/* MODULES */", &import_map(page, bound.js())?)
        .replace("/* PROGRAM */", &packed(&bound.wasm_mut().emit_wasm())?);
    fs::write(out, &html).with_context(|| format!("{} can't be written", out.display()))?;
    println!("wrote {}: {:.2} MB", out.display(), html.len() as f64 / 1e6);
    Ok(())
}

/// Gzipped, and in base64.
fn packed(bytes: &[u8]) -> Result<String> {
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut room = vec![0; compressor.gzip_compress_bound(bytes.len())];
    let length = compressor.gzip_compress(bytes, &mut room)?;
    Ok(BASE64_STANDARD.encode(&room[..length]))
}

/// Each module as a `data:` address, so that they can import each other with no bundler and no request.
fn import_map(page: &Path, glue: &str) -> Result<String> {
    let entry = |name: &str, code: &[u8]| {
        format!("\"antnest/{name}\": \"data:text/javascript;charset=utf-8;base64,{}\"", BASE64_STANDARD.encode(code))
    };
    let mut entries = vec![entry("program.js", glue.as_bytes())];
    for file in fs::read_dir(page)? {
        let file = file?;
        if let Some(name) = file.file_name().to_str().filter(|name| name.ends_with(".js")) {
            entries.push(entry(name, &fs::read(file.path())?));
        }
    }
    entries.sort();
    Ok(format!("{{\"imports\": {{\n{}\n}}}}", entries.join(",\n")))
}
