// Touches the main parts of a JavaScript engine. Its value is a report.

function primesBelow(limit) {
  var composite = new Uint8Array(limit), primes = [];
  for (var n = 2; n < limit; n++) {
    if (composite[n]) continue;
    primes.push(n);
    for (var m = n * n; m < limit; m += n) composite[m] = 1;
  }
  return primes;
}

function Tree(depth) {
  this.children = depth ? [new Tree(depth - 1), new Tree(depth - 1)] : [];
}
Tree.prototype.size = function () {
  return this.children.reduce(function (n, t) { return n + t.size(); }, 1);
};

function commonWords(numbers) {
  var counts = {};
  numbers.map(function (n) { return n.toString(36); }).join(" ")
    .replace(/\b[a-z]\w/g, function (w) { counts[w] = (counts[w] | 0) + 1; });
  return Object.keys(counts).sort(function (a, b) {
    return counts[b] - counts[a] || a.localeCompare(b);
  }).slice(0, 5);
}

function errors() {
  return ["null.x", "(", "new Array(-1)", "missing", "decodeURI('%')"].map(
    function (code) { try { eval(code); } catch (e) { return e.name; } });
}

var primes = primesBelow(40000);
var product = primes.reduce(function (p, n) { return p / (1 - 1 / (n * n)); }, 1);
[
  "primes " + primes.length,
  "pi " + Math.sqrt(6 * product).toFixed(5),
  "tree " + new Tree(11).size(),
  "words " + commonWords(primes),
  "errors " + errors(),
  "json " + JSON.parse(JSON.stringify({p: primes, s: "\u00e9\n"})).p[4000],
  "cbor " + CBOR.decode(CBOR.encode([1.5, -7e40, "x"])),
  "date " + new Date(Date.UTC(2000, 1, 29, 23, 59) + 6e4).toISOString(),
  "numbers " + [0.1 + 0.2, 1e21, -1 >>> 0, parseInt("zz", 36), 5e-324]
].join("\n");
