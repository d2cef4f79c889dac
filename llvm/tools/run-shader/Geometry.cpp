//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Chooses the work of a job: the thread groups of a dispatch, the rays of a
// trace, or the vertices and the targets of a draw.
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"

using namespace llvm;
using namespace strut;

static cl::list<unsigned>
    GroupCounts("groups", cl::CommaSeparated, cl::value_desc("x,y,z"),
                cl::desc("Thread groups to dispatch (default 1,1,1)"),
                cl::cat(getCategory()));
static cl::list<unsigned>
    RayCounts("rays", cl::CommaSeparated, cl::value_desc("x,y,z"),
              cl::desc("Threads of the ray generation shader (default 1,1,1)"),
              cl::cat(getCategory()));
static cl::opt<unsigned> PatchSize(
    "patch",
    cl::desc("Vertices in a patch (default as many as the hull shader takes)"),
    cl::cat(getCategory()));
static cl::opt<std::string>
    TargetSize("target", cl::init("64,64"), cl::value_desc("width,height"),
               cl::desc("Pixels to draw into (default 64,64)"),
               cl::cat(getCategory()));
static cl::opt<unsigned>
    Vertices("vertices",
             cl::desc("Vertices to draw (default those of one primitive, or as "
                      "many as an attribute has)"),
             cl::cat(getCategory()));
static cl::opt<unsigned>
    Instances("instances", cl::init(1),
              cl::desc("Instances to draw (default 1, or as many as an "
                       "attribute has)"),
              cl::cat(getCategory()));
static cl::list<std::string>
    VertexValues("attribute", cl::value_desc("location=v,..."),
                 cl::desc("An input of the first vertices"),
                 cl::cat(getCategory()));
static cl::list<std::string>
    InstanceValues("instance-attribute", cl::value_desc("location=v,..."),
                   cl::desc("An input of the first instances"),
                   cl::cat(getCategory()));

static Error describe(const Interface &Slots, StringRef What,
                      std::map<uint32_t, Channel> &Channels) {
  for (auto [Location, At] : Slots) {
    if (At.Has64Bits)
      return createStringError(What + " " + Twine(Location) +
                               " has 64 bits, which is not supported");
    Channels[Location].Element = Format::getWide(At.Kind, At.Lanes);
  }
  return Error::success();
}

static Channel *findAttribute(StringRef Text, Job &J) {
  uint32_t Location;
  if (!to_integer(Text.split('=').first, Location, 10) ||
      !J.Attributes.count(Location))
    return nullptr;
  return &J.Attributes[Location];
}

/// Finds how many vertices or instances there are.
static Error count(bool OfInstances, Job &J) {
  const auto &Values = OfInstances ? InstanceValues : VertexValues;
  const auto &Option = OfInstances ? Instances : Vertices;
  uint32_t &Count = OfInstances ? J.Instances : J.Vertices;
  Count =
      OfInstances || Option.getNumOccurrences() ? Option : J.PrimitiveVertices;
  for (StringRef Text : Values) {
    Channel *Input = findAttribute(Text, J);
    if (!Input)
      return reject(Values, Text, "names no input of the vertex shader");
    if (Input->IsPerInstance && !OfInstances)
      return reject(Values, Text, "names an input of the instances");
    Input->IsPerInstance = OfInstances;
    size_t Numbers = Text.count(',') + 1, Lanes = Input->Element.getWords();
    if (Numbers % Lanes)
      return reject(Values, Text,
                    "needs " + Twine(Lanes) + " numbers for each value");
    if (!Option.getNumOccurrences())
      Count = std::max<uint32_t>(Count, Numbers / Lanes);
  }
  return Error::success();
}

static Error planGrid(const cl::list<unsigned> &Counts, Job &J) {
  if (Counts.size() > J.Groups.size())
    return createStringError("-" + Counts.ArgStr +
                             " takes at most three counts");
  copy(Counts, J.Groups.begin());
  return rejectAll({J.isTrace() ? GroupCounts : RayCounts, PatchSize, Vertices,
                    Instances, VertexValues, InstanceValues},
                   J);
}

static Error planVertices(Job &J) {
  if (PatchSize.getNumOccurrences()) {
    if (J.Topology != VK_PRIMITIVE_TOPOLOGY_PATCH_LIST || !PatchSize)
      return reject(PatchSize, utostr(PatchSize),
                    "needs a hull shader, and a count above 0");
    J.PrimitiveVertices = PatchSize;
  }
  if (Error Failure = describe(J.Shaders[0].Inputs, "input", J.Attributes))
    return Failure;
  if (Error Failure = count(/*OfInstances=*/true, J))
    return Failure;
  if (Error Failure = count(/*OfInstances=*/false, J))
    return Failure;
  return rejectAll({GroupCounts, RayCounts}, J);
}

Error strut::planGeometry(Job &J) {
  if (!J.isDraw()) {
    if (Error Failure = planGrid(J.isTrace() ? RayCounts : GroupCounts, J))
      return Failure;
    return rejectAll({TargetSize}, J);
  }
  auto Size = parseCounts(TargetSize);
  if (Size.size() != 2 || is_contained(Size, 0))
    return reject(TargetSize, TargetSize, "is not a width and a height");
  J.TargetSize = {Size[0], Size[1]};
  J.Depth.Element = Format::getDepth();

  // Few devices can draw into three channels.
  Interface Outputs = J.Shaders.back().Outputs;
  for (Slot &At : make_second_range(Outputs))
    At.Lanes = 4;
  if (Error Failure = describe(Outputs, "target", J.Targets))
    return Failure;
  return J.isMeshDraw() ? planGrid(GroupCounts, J) : planVertices(J);
}

Error strut::fillGeometry(Job &J) {
  using Triangle = float[3][4];
  static constexpr Triangle Cover = {
      {-1, -1, 0, 1}, {3, -1, 0, 1}, {-1, 3, 0, 1}};
  static constexpr Triangle Primaries = {
      {1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
  const Triangle *Corners = &Cover;
  for (Channel &Input : make_second_range(J.Attributes)) {
    size_t Lanes = Input.Element.getWords();
    Input.Words.resize(Lanes *
                       (Input.IsPerInstance ? J.Instances : J.Vertices));
    bool IsInteger = Input.Element.isInteger();
    for (auto [I, Word] : enumerate(Input.Words))
      Word = IsInteger
                 ? I
                 : bit_cast<uint32_t>((*Corners)[I / Lanes % 3][I % Lanes]);
    if (!IsInteger)
      Corners = &Primaries;
  }
  for (const cl::list<std::string> &Values :
       {std::cref(VertexValues), std::cref(InstanceValues)})
    for (StringRef Text : Values) {
      Channel &Input = *findAttribute(Text, J);
      if (!parseWords(Text.split('=').second, Input.Element.Kind, Input.Words))
        return reject(Values, Text, "does not fit the input");
    }
  return Error::success();
}
