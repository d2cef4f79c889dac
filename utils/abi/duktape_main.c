// Runs scripts that take Duktape through its compiler, its number formatting,
// its byte-order code and its error handling, and prints each result.

#include "duktape.h"
#include <stdio.h>

static const char *const scripts[] = {
    "(function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); })(20)",
    "JSON.stringify(JSON.parse('{\"a\":[1,2.5e-7,null],\"b\":\"\\u00e9\"}'))",
    "[Math.PI.toFixed(12), (255.5).toString(16), 1 / 3, -1 >>> 1, 5 % -3].join()",
    "'one two three'.replace(/(\\w+) (\\w+)/g, '$2 $1').toUpperCase()",
    "var a = []; for (var i = 0; i < 2000; i++) a.push(i * 7919 % 1009);"
    "a.sort(function (x, y) { return x - y; }).slice(995, 1005).join()",
    "var v = new DataView(new ArrayBuffer(8)); v.setFloat64(0, -1.5);"
    "[v.getUint32(0), v.getInt16(0, true)].join()",
    "new Date(Date.UTC(2001, 8, 9, 1, 46, 40)).toISOString()",
    "try { null.x; } catch (e) { String(e); }",
    "Duktape.enc('base64', Duktape.enc('jx', {list: [1, undefined, NaN]}))",
};

int main(void) {
  duk_context *context = duk_create_heap_default();
  int failures = 0;
  for (unsigned i = 0; i < sizeof scripts / sizeof *scripts; ++i) {
    failures += duk_peval_string(context, scripts[i]) != 0;
    const char *result = duk_safe_to_string(context, -1);
    puts(duk_push_sprintf(context, "%u %.2f %s", i, i / 4.0, result));
    duk_pop_2(context);
  }
  duk_destroy_heap(context);
  return failures;
}
