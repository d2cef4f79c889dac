//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The two output formats.
//
//===----------------------------------------------------------------------===//

#include "Report.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace strut;
using namespace strut::abidiff;

static void print(const SourceLine &Where, raw_ostream &OS) {
  OS << Where.File;
  if (Where.Line)
    OS << ':' << Where.Line;
  if (Where.Column)
    OS << ':' << Where.Column;
  OS << ": ";
}

static void print(const Difference &D, StringRef Triple, raw_ostream &OS) {
  print(D.Where, OS);
  if (D.Kind == "call")
    OS << (D.Name.empty() ? "indirect call" : "call to");
  else
    OS << D.Kind;
  if (!D.Name.empty())
    OS << " '" << D.Name << "'";
  if (!D.Caller.empty())
    OS << " in '" << D.Caller << "'";
  auto OrMissing = [](StringRef Form) {
    return Form.empty() ? "missing" : Form;
  };
  OS << " differs on " << Triple << "\n  classic: " << OrMissing(D.Classic)
     << "\n  CIR:     " << OrMissing(D.CIR) << '\n';
  if (!D.Acceptance.empty())
    OS << "  accepted: " << D.Acceptance << ".\n";
}

static void print(const ExplainedFunction &F, StringRef Triple,
                  raw_ostream &OS) {
  print(F.Where, OS);
  OS << F.Name << " on " << Triple << '\n';
  auto Values = concat<const ExplainedValue>(F.Parameters, ArrayRef(F.Result));
  size_t NameWidth = 0, TypeWidth = 0;
  for (const ExplainedValue &Value : Values) {
    NameWidth = std::max(NameWidth, Value.Name.size());
    TypeWidth = std::max(TypeWidth, Value.Type.size());
  }
  for (const ExplainedValue &Value : Values)
    OS << "  " << left_justify(Value.Name, NameWidth) << "  "
       << left_justify(Value.Type, TypeWidth) << "  " << Value.Passing << '\n';
}

void abidiff::printText(ArrayRef<TargetReport> Reports, raw_ostream &OS) {
  for (const TargetReport &Report : Reports) {
    for (const Difference &D : Report.Differences)
      print(D, Report.Triple, OS);
    if (Report.Functions)
      for (const ExplainedFunction &F : *Report.Functions)
        print(F, Report.Triple, OS);
  }
}

/// Gives null for an empty string. A path need not be UTF-8, but JSON must.
static json::Value toText(StringRef Text) {
  return Text.empty() ? json::Value(nullptr) : json::fixUTF8(Text);
}

static json::Value toObject(const Difference &D) {
  json::Object Result{{"kind", D.Kind},
                      {"name", toText(D.Name)},
                      {"caller", toText(D.Caller)},
                      {"file", toText(D.Where.File)},
                      {"line", D.Where.Line},
                      {"classic", toText(D.Classic)},
                      {"cir", toText(D.CIR)}};
  if (D.Where.Column)
    Result["column"] = D.Where.Column;
  if (!D.Acceptance.empty())
    Result["accepted"] = D.Acceptance;
  return Result;
}

static json::Value toObject(const ExplainedValue &Value) {
  return json::Object{{"name", toText(Value.Name)},
                      {"type", toText(Value.Type)},
                      {"kind", Value.Kind},
                      {"passing", Value.Passing}};
}

template <typename T> static json::Value toArray(const std::vector<T> &Items);

static json::Value toObject(const ExplainedFunction &F) {
  return json::Object{{"name", toText(F.Name)},
                      {"file", toText(F.Where.File)},
                      {"line", F.Where.Line},
                      {"parameters", toArray(F.Parameters)},
                      {"result", toObject(F.Result)}};
}

template <typename T> static json::Value toArray(const std::vector<T> &Items) {
  return json::Array(map_range(Items, [](const T &I) { return toObject(I); }));
}

void abidiff::printJSON(ArrayRef<TargetReport> Reports, raw_ostream &OS) {
  json::Array Targets;
  for (const TargetReport &Report : Reports) {
    json::Object Target{{"triple", Report.Triple}};
    if (Report.Functions)
      Target["functions"] = toArray(*Report.Functions);
    else
      Target["differences"] = toArray(Report.Differences);
    Targets.push_back(std::move(Target));
  }
  OS << formatv("{0:2}\n",
                json::Value(json::Object{{"targets", std::move(Targets)}}));
}
