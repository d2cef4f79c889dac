// Runs a WASI command under node: run_wasi.js program.wasm [argument...]
"use strict";
const { readFileSync } = require("fs");
const { WASI } = require("wasi");

const args = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args, returnOnExit: true });
const code = new WebAssembly.Module(readFileSync(args[0]));
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
process.exitCode = wasi.start(new WebAssembly.Instance(code, imports));
