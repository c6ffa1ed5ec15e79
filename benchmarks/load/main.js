// The load generator, for every system. It reads a plan from standard input, and prints its figures, both as JSON.
// benchmarks/rig.py writes the plan.
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { CounterturnTable } from "./counterturn.js";
import { cpuMs, memoryMb, sum } from "./meters.js";
import { Page } from "./page.js";
import { BoardgameioTable, ColyseusTable } from "./peers.js";
import { Socket } from "./socket.js";

const SYSTEMS = { Counterturn: CounterturnTable, "boardgame.io": BoardgameioTable, Colyseus: ColyseusTable };
const JOINING_AT_ONCE = 10;

const plan = await json(process.stdin);
const tables = Array.from({ length: plan.tables }, (_, number) => new SYSTEMS[plan.system](plan, number));

/**
 * Every table plays `commands`, or for `seconds`, each command as soon as the last is done. With a `rate` for all
 * tables together, each keeps to a timetable with random gaps instead, and catches up if it falls behind.
 */
async function play({ commands = Infinity, seconds = Infinity, rate }) {
  const [began, waits, mix] = [performance.now(), [], {}];
  const ends = began + 1000 * seconds;
  const gap = () => (rate ? (Math.random() * 2000 * tables.length) / rate : 0);
  async function playAt(table) {
    let due = began + gap() / 2;
    for (let n = 0; n < commands && Math.max(due, performance.now()) < ends; n++, due += gap()) {
      if (due > performance.now()) await sleep(due - performance.now());
      const command = await table.prepare();
      waits.push(await table.play(command));
      mix[command.kind] = (mix[command.kind] ?? 0) + 1;
    }
  }
  await Promise.all(tables.map(playAt));
  return { waits: waits.sort((a, b) => a - b), mix, seconds: (performance.now() - began) / 1000 };
}

/**
 * Keeps this process polling. On loopback, a write that finds it asleep on another core makes the server pay for waking
 * it, which an audience on other machines would not. That can double the cost of a write, as the scheduler places the two.
 */
function stayAwake() {
  setImmediate(stayAwake);
}

async function meters() {
  await sleep(200); // For what a server does after the last update.
  return {
    nodes: cpuMs(plan.nodes),
    stores: cpuMs(plan.stores),
    load: cpuMs([process.pid]),
    bytes: sum(Socket.all.map(({ stream }) => stream.bytesRead)),
    rawBytes: sum(Socket.all.map(({ rawBytes }) => rawBytes)),
    sent: { ...Page.sent },
  };
}

async function memoryAfter(seconds) {
  await sleep(1000 * seconds);
  return {
    sockets: Socket.all.length,
    node_mb: memoryMb(plan.nodes),
    node_peak_mb: memoryMb(plan.nodes, "VmHWM"),
    store_mb: memoryMb(plan.stores),
  };
}

async function measure(stretch) {
  if (stretch.rest) return memoryAfter(stretch.rest);
  const before = await meters();
  const { waits, mix, seconds } = await play(stretch);
  const after = await meters();
  const each = (meter) => (after[meter] - before[meter]) / waits.length;
  return {
    commands: waits.length,
    rate: waits.length / seconds,
    cpu_ms: each("nodes") + each("stores"),
    store_cpu_ms: each("stores"),
    load_cpu_ms: each("load"),
    p50_ms: waits[Math.floor(waits.length * 0.5)],
    p99_ms: waits[Math.floor(waits.length * 0.99)],
    bytes: each("bytes") / tables[0].clients,
    raw_bytes: each("rawBytes") / tables[0].clients,
    mix,
    sent: Object.fromEntries(
      Object.entries(after.sent).map(([type, count]) => [type, count - (before.sent[type] ?? 0)]),
    ),
  };
}

const outside = tables.values();
await Promise.all(
  Array.from({ length: JOINING_AT_ONCE }, async () => {
    for (const table of outside) await table.join();
  }),
);
await sleep(200); // Until the last of the seating has reached everybody.
if (plan.spectators) stayAwake();
await play({ commands: plan.warm_up });
if (plan.announce) console.error(`Warm. Measuring pid ${plan.nodes.join(" and ")} from now.`);
const found = [];
for (const stretch of plan.stretches) found.push(await measure(stretch));
if (plan.system === "Counterturn" && tables[0].sent > plan.warm_up) {
  const events = [];
  for (const table of tables) events.push(...(await table.audit()).slice(plan.warm_up));
  for (const figures of found) figures.events = sum(events) / events.length;
}
process.stdout.write(`${JSON.stringify(found)}\n`, () => process.exit());
