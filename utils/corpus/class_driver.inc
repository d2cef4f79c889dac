// Runs the programs of random_classes.py, which puts class_prelude.h before
// this text and main() after it.
//
// Each run prints a line with a digest of its log. With any argument, the log
// is printed too. A broken rule prints a line with the word BROKEN.

extern "C" int printf(const char *, ...);
extern "C" void *malloc(size_t);
extern "C" void free(void *);
namespace std {
int uncaught_exceptions() noexcept;
}

namespace {
/// A live probe, or an allocated block.
struct Entry {
  const void *address;
  size_t size; // Zero for a probe, which may start a block.
  int serial;
  int keeper; // The seed of the program whose static variable holds it, or -1.
};

constexpr int capacity = 8192;
Entry entries[capacity];
int entryCount;

bool verbose, running, keptMore;
int seed, serial, points, throwAt;
unsigned digest;

void record(char event, int value) {
  digest = ((digest ^ event) * 16777619 ^ value) * 16777619;
  digest ^= digest >> 15;
  if (verbose)
    printf("%d   %c %d\n", seed, event, value);
}

void require(bool holds, const char *fault) {
  if (!holds)
    printf("%d BROKEN with a throw at point %d: %s\n", seed, throwAt, fault);
}

Entry *find(const void *address, bool isBlock) {
  for (Entry *entry = entries + entryCount; entry-- != entries;)
    if (entry->address == address && (entry->size != 0) == isBlock)
      return entry;
  return nullptr;
}

void add(char event, const void *address, size_t size) {
  if (entryCount == capacity)
    __builtin_trap();
  entries[entryCount++] = {address, size, ++serial, -1};
  record(event, serial);
}

void remove(char event, Entry *entry) {
  record(event, entry->serial);
  *entry = entries[--entryCount];
}

/// A second exception during unwinding would end the process.
void throwPoint() {
  if (!std::uncaught_exceptions() && ++points == throwAt) {
    record('!', points);
    throw Fault(points);
  }
}

void construct(char event, Probe *probe, int value) {
  throwPoint();
  probe->self = probe;
  probe->value = value & 255;
  add(event, probe, 0);
  record('v', value);
}

void runOnce(int (*body)(), int point) {
  digest = serial = points = 0;
  throwAt = point;
  keptMore = false;
  try {
    record('r', body());
  } catch (const Probe &probe) {
    record('e', probe.get());
  } catch (...) {
    record('e', -1);
  }
  for (int i = entryCount; i--;)
    if (entries[i].keeper < 0) {
      require(false, entries[i].size ? "a block leaks" : "an object lives on");
      remove('?', &entries[i]);
    }
  printf("%d point %d: %d objects, log %08x\n", seed, point, serial, digest);
}

/// Throws at each point in turn, until a run ends without reaching its point.
/// That run comes last so that static initialisers are interrupted too. One
/// that finishes renumbers the points after it, so the count starts again.
void run(int programSeed, int (*body)()) {
  seed = programSeed;
  running = true;
  int point = 0;
  do {
    runOnce(body, ++point);
    if (keptMore)
      point = 0;
  } while (points >= point);
  running = false;
}
} // namespace

void note(int value) noexcept { record('n', value); }

int named(const std::type_info &type) noexcept {
  for (const char *letter = type.spelling; *letter; ++letter)
    record('t', *letter & 127);
  return 1;
}

int step(int value) {
  record('s', value);
  throwPoint();
  return digest >> 8 & 255;
}

void keep(const void *start, size_t size) noexcept {
  for (Entry *entry = entries; entry != entries + entryCount; ++entry)
    if (entry->keeper < 0 && size_t(entry->address) - size_t(start) < size) {
      entry->keeper = seed;
      keptMore = true;
    }
}

void *take(size_t size, Pool pool) noexcept {
  record('z', size);
  if (pool.number % 2)
    return nullptr;
  void *block = malloc(size + 1);
  add('[', block, size + 1);
  return block;
}

void *take(size_t size) {
  throwPoint();
  return take(size, Pool{0});
}

void give(void *block) noexcept {
  Entry *entry = find(block, true);
  require(entry, "frees what is not allocated");
  if (entry) {
    remove(']', entry);
    free(block);
  }
}

void give(void *block, size_t size) noexcept {
  Entry *entry = find(block, true);
  require(!entry || entry->size == size + 1, "frees with the wrong size");
  give(block);
}

Probe::Probe(int value) { construct('+', this, value); }
Probe::Probe(const Probe &other) { construct('c', this, other.get()); }
Probe::Probe(Probe &&other) { construct('m', this, other.get()); }

Probe &Probe::operator=(const Probe &other) {
  throwPoint();
  record('=', get());
  value = other.get();
  return *this;
}

Probe::~Probe() {
  Entry *entry = find(this, false);
  if (entry && entry->keeper >= 0 && !running) {
    seed = entry->keeper;
    printf("%d destroys %d at exit\n", seed, entry->serial);
  }
  get();
  if (entry)
    remove('-', entry);
}

int Probe::get() const noexcept {
  bool alive = find(this, false);
  require(alive, "no object lives at this address");
  require(!alive || self == this, "an object has moved or is overwritten");
  return alive ? value : 0;
}
