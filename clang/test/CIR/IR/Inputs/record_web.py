"""Prints C with many records that refer to each other. Usage: record_web.py SHAPE N"""

import sys

shape, count = sys.argv[1], int(sys.argv[2])
# The members of record {i}, which follows record {before} in a ring.
members = {
    "star": "struct hub *owner;",
    "held": "struct hub copy;",
    "callbacks": "int (*call)(struct hub *, struct s{before} *);",
    "ring": "struct s{before} *before; struct s{after} *after;",
    "chain": "struct {before_or_end} *before;",
}[shape]
spokes = [count - 1] if shape in ("ring", "chain") else range(count)

print("".join(f"struct s{i};\n" for i in range(count)))
print("struct hub {" + "".join(f"struct s{i} *p{i};\n" for i in spokes) + "};")
for i in range(count):
    fields = members.format(
        before=(i - 1) % count,
        after=(i + 1) % count,
        before_or_end=f"s{i - 1}" if i else "end",
    )
    print(f"struct s{i} {{ {fields} long n; }};")
last = count - 1
print(f"long f(struct hub *h) {{ return h->p{last}->n; }}")
print(f"struct s{last} one = {{.n = 7}};")
print(f"int main(void) {{ return f(&(struct hub){{.p{last} = &one}}) != 7; }}")
