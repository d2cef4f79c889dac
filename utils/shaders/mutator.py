"""Makes small seeded changes to the tokens of a shader."""

import random
import re
from typing import Callable, Sequence

# A token keeps the space and the comments before it, so that directives stay lines.
TOKEN = re.compile(
    r"""((?:\s|//[^\n]*|/\*.*?\*/)*)
    ( "(?:\\.|[^"\\\n])*" | \.?\d(?:[eE][-+]|[\w.])* | \w+ | \[\[ | ::
    | <<=? | >>=? | \+\+ | -- | && | \|\| | [-+*/%&|^<>=!]= | \S | \Z )""",
    re.DOTALL | re.VERBOSE,
)
COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)

TYPES = """
    void bool int uint half float double int16_t uint64_t float16_t min16float
    min16int dword bool3 int2 uint4 float1 float3 float4 half4 double2 float1x1
    float2x2 float4x4 float3x4 int4x1 bool2x3 vector matrix vector<int,5>
    matrix<float,2,2> Buffer RWBuffer<float4> StructuredBuffer<uint>
    RWStructuredBuffer<float3> AppendStructuredBuffer<int> ByteAddressBuffer
    RWByteAddressBuffer ConstantBuffer<int> Texture1D Texture2D Texture2DMS<float>
    Texture2DArray<uint> Texture3D TextureCube RWTexture2D<float4> SamplerState
    SamplerComparisonState SubpassInput RasterizerOrderedBuffer<uint>
""".split()
KEYWORDS = """
    break case cbuffer centroid class column_major const continue default discard do
    else enum export extern false for globallycoherent groupshared if in inline inout
    interface linear namespace nointerpolation noperspective operator out packoffset
    precise register return row_major sample shared sizeof snorm static struct switch
    tbuffer template this true typedef typename uniform unorm unsigned using volatile
    while
""".split()
ATTRIBUTES = """
    [unroll] [unroll(3)] [loop] [branch] [flatten] [earlydepthstencil] [WaveSize(32)]
    [numthreads(1,1,1)] [numthreads(0,1)] [shader("pixel")] [[vk::binding(0,1)]]
    [[vk::location(1)]] [[vk::push_constant]] [[vk::constant_id(1)]] [[vk::offset(2)]]
    [[vk::builtin("PointSize")]] [[vk::counter_binding(4)]] [[vk::index(1)]]
    [[vk::image_format("rgba8")]] [[vk::input_attachment_index(0)]]
""".split()
SEMANTICS = """
    SV_Position SV_Target SV_Target7 SV_Depth SV_VertexID SV_InstanceID SV_Coverage
    SV_IsFrontFace SV_ClipDistance0 SV_SampleIndex SV_DispatchThreadID SV_GroupIndex
    TEXCOORD0 register(t0) register(u1,space2) register(c3) packoffset(c1.y)
""".split()
CALLEES = """
    mul dot transpose select any asuint asfloat clip ddx lerp sincos InterlockedAdd
    WaveActiveSum GroupMemoryBarrierWithGroupSync Load Load4 Store Sample SampleLevel
    SampleCmp Gather GetDimensions Append IncrementCounter xyzw xxxxx _m00 _11_44 main
""".split()
PUNCTUATION = """
    + - * / % << >> & | ^ ~ ! && || < > == = += *= <<= ++ -- ? : :: , . ; ( ) [ ] { }
    () [] {} [2] ... #
""".split()
NUMBERS = """
    0 1 2 3 4 5 -1 31 32 255 65536 2147483647 -2147483648 4294967295u 4294967296
    18446744073709551615 0.0 0.5 1.5h 1.0L 1e39 1e-46 0x 1.#INF
""".split()
FAMILIES = [TYPES, KEYWORDS, ATTRIBUTES, SEMANTICS, CALLEES, PUNCTUATION, NUMBERS]


def tokenize(text: str) -> list[str]:
    """Each token, after a newline if it begins a line, and otherwise any space."""
    tokens = []
    for gap, token in TOKEN.findall(text.replace("\\\n", "")):
        space = "\n" if "\n" in COMMENT.sub("", gap) else " " * bool(gap)
        tokens += [space + token] if token else []
    return tokens


def family(token: str) -> Sequence[str]:
    """The words that could stand where this token does."""
    if re.match(r"\.?\d", token):
        return NUMBERS
    if re.fullmatch(r"(bool|u?int|half|float)[1-4x]*|\w*(Buffer|Texture\w+)", token):
        return TYPES
    if token.upper().startswith("SV_"):
        return SEMANTICS
    return next((words for words in FAMILIES if token in words), ())


class Mutator:
    """Most changes keep to a token's kind, so that many mutants get past the parser."""

    def __init__(self, chooser: random.Random, tokens: list[str], donor: list[str]):
        self.random, self.tokens, self.donor = chooser, tokens[:], donor

    def position(self, test: Callable[[str], object] = bool) -> int:
        fitting = [i for i, token in enumerate(self.tokens) if test(token.strip())]
        return self.random.choice(fitting or range(len(self.tokens)))

    def span(self, tokens: list[str]) -> slice:
        """A few tokens, or all from one semicolon or brace to the next."""
        ends = [i + 1 for i, token in enumerate(tokens) if token[-1] in ";{}"]
        if len(ends) > 1 and self.random.random() < 0.5:
            index = self.random.randrange(1, len(ends))
            return slice(ends[index - 1], ends[index])
        start = self.random.randrange(len(tokens))
        return slice(start, start + self.random.choice([1, 1, 1, 2, 3, 8]))

    def put(self, index: int, word: str) -> None:
        space = "\n" if self.tokens[index].startswith("\n") else " "
        self.tokens[index] = f"{space}{word} "

    def delete(self) -> None:
        del self.tokens[self.span(self.tokens)]

    def duplicate(self) -> None:
        span = self.span(self.tokens)
        self.tokens[span] *= self.random.choice([2, 2, 2, 3, 300])

    def swap(self) -> None:
        first = self.position()
        kind = family(self.tokens[first].strip())
        second = self.position(lambda token: family(token) is kind)
        a, b = self.tokens[first].strip(), self.tokens[second].strip()
        self.put(first, b)
        self.put(second, a)

    def splice(self) -> None:
        source = self.random.choice([self.tokens, self.donor])
        start = self.span(self.tokens).start
        self.tokens[start:start] = source[self.span(source)]

    def rename(self) -> None:
        def is_name(token: str) -> bool:
            return token.isidentifier() and not family(token)

        self.put(self.position(is_name), self.tokens[self.position(is_name)].strip())

    def replace_by_any_token(self) -> None:
        self.put(self.position(), self.tokens[self.position()].strip())

    def replace_by_relative(self) -> None:
        index = self.position(lambda token: family(token) and token not in "(){}[];,.")
        self.put(index, self.random.choice(family(self.tokens[index].strip()) or TYPES))

    def replace_by_any_word(self) -> None:
        self.put(self.position(), self.random.choice(self.random.choice(FAMILIES)))

    def change_number(self) -> None:
        index = self.position(lambda token: family(token) is NUMBERS)
        self.put(index, self.random.choice(NUMBERS))

    def add_modifier(self) -> None:
        index = self.position(lambda token: family(token) in (TYPES, KEYWORDS))
        word = self.random.choice(self.random.choice([KEYWORDS, ATTRIBUTES]))
        self.put(index, f"{word} {self.tokens[index].strip()}")

    def add_semantic(self) -> None:
        index = self.position(lambda token: token in ";,)")
        self.put(index, f": {self.random.choice(SEMANTICS)} {self.tokens[index]}")

    def truncate(self) -> None:
        del self.tokens[self.position():]

    def mutate(self) -> str:
        changes = [
            *[self.rename, self.replace_by_relative] * 5,
            *[self.delete, self.change_number, self.splice, self.add_modifier] * 3,
            *[self.duplicate, self.swap] * 2,
            *[self.replace_by_any_token, self.replace_by_any_word],
            *[self.add_semantic, self.truncate],
        ]
        for _ in range(self.random.choice([1, 1, 1, 2, 3])):
            if self.tokens:
                self.random.choice(changes)()
        return "".join(self.tokens) + "\n"
