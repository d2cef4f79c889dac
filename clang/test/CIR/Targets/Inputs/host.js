// Gives a module one import, and calls its export.
const code = new WebAssembly.Module(require("fs").readFileSync(process.argv[2]));
const host = { report: (number) => console.log("reported", number) };
const instance = new WebAssembly.Instance(code, { host });
console.log("returned", instance.exports["add numbers"](40, 2));
