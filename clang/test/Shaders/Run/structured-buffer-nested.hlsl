// RUN: %check-shader %s
// expect: 7 10 13 19 14
// Whole-element and member reads from a buffer of nested structs.
struct Edge { int from; int to; };
struct Node { int id; Edge edges[2]; int cost[2]; };
[[vk::binding(0, 0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1, 0)]] StructuredBuffer<Node> Nodes;

[numthreads(1, 1, 1)]
void main() {
  int one = Nodes[0].edges[0].from;
  Node n = Nodes[one];
  Out[0] = n.id;
  Out[1] = n.edges[one].from;
  Out[2] = n.cost[one];
  Out[3] = Nodes[one + 1].cost[one - 1];
  Out[4] = Nodes[2].id;
}
