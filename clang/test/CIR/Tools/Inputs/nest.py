"""Prints CIR that nests deeply. Usage: nest.py SHAPE DEPTH"""

import sys

shape, depth = sys.argv[1], int(sys.argv[2])
if shape == "else-if":
    print("cir.func @f(%c: !cir.bool) {")
    print("cir.if %c { cir.return } else {\n" * depth + "}" * depth)
    print("cir.return }")
elif shape == "alias-inside":
    print("!bool = !cir.bool")
    deep = "[" * depth + "!bool" + "]" * depth
    print("module attributes {test.deep = " + deep + "} {}")
elif shape == "type":
    print("!t = " + "!cir.ptr<" * depth + "!cir.void" + ">" * depth)
else:
    first, step = {
        "alias": ("!t0 = !cir.void", "!t{1} = !cir.ptr<!t{0}>"),
        "split-alias": ("!t0 = i1", "!t{1} // one\n= // two\n() ->\ntuple<!t{0}>"),
        "member": (
            '!t0 = !cir.struct<"0" {}>',
            '!t{1} = !cir.struct<"{1}" {{!cir.struct<"{0}">}}>',
        ),
    }[shape]
    print(first)
    for level in range(depth):
        print(step.format(level, level + 1))
