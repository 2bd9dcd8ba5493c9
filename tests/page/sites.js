// Two sites on this computer: one that has the page, and a course's, which puts that in a frame.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";

import { PAGE, REPOSITORY } from "./tab.js";

/** The frame that the manual gives, as it is written there. */
export const FRAME = readFileSync(path.join(REPOSITORY, "docs/browser.md"), "utf8").match(/<iframe[^]*?<\/iframe>/)[0];

/** The same frame, allowed nothing but its scripts. */
export const BARE_FRAME = FRAME.replace(/sandbox="[^"]*"/, 'sandbox="allow-scripts"').replace(/allow="[^"]*"/, "");

async function serve(test, host, body, headers = {}) {
  const server = createServer((_, response) => response.writeHead(200, { "content-type": "text/html", ...headers }).end(body));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  test.after(() => server.close().closeAllConnections());
  return `http://${host}:${server.address().port}/`;
}

/** Returns the page's address. */
export async function siteOfThePage(test, headers) {
  return `${await serve(test, "127.0.0.1", readFileSync(new URL(PAGE)), headers)}antnest.html`;
}

/** Returns the address of a course's page. Its frame's `antnest.html` leads to the other site. */
export async function siteOfACourse(test, frame) {
  return serve(test, "localhost", `<!doctype html><title>A course</title><base href="${await siteOfThePage(test)}">${frame}`);
}
