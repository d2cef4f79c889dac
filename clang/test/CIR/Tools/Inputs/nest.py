"""Prints CIR that nests deeply. Usage: nest.py else-if|type|alias DEPTH"""

import sys

shape, depth = sys.argv[1], int(sys.argv[2])
if shape == "else-if":
    print("cir.func @f(%c: !cir.bool) {")
    print("cir.if %c { cir.return } else {\n" * depth + "}" * depth)
    print("cir.return }")
elif shape == "type":
    print("!t = " + "!cir.ptr<" * depth + "!cir.void" + ">" * depth)
else:
    print("!t0 = !cir.void")
    for level in range(depth):
        print(f"!t{level + 1} = !cir.ptr<!t{level}>")
