// What a table of browsers asks besides its commands: `routes` before a move, and `sight` from every screen when a
// character or a door has moved.
import { setTimeout as sleep } from "node:timers/promises";
import { cpuMs } from "./meters.js";

export async function browse(table, commands, pids) {
  const spent = { routes: 0, routes_cpu_ms: 0, sight: 0, sight_cpu_ms: 0 };
  const atRest = () => sleep(3).then(() => cpuMs(pids)); // A process's time is counted when it stops running.
  async function ask(seats, request) {
    const before = await atRest();
    await Promise.all(seats.map((seat) => seat.ask(request)));
    spent[request.type]++;
    spent[`${request.type}_cpu_ms`] += (await atRest()) - before;
  }

  let known;
  for (let n = 0; n < commands; n++) {
    const command = await table.prepare();
    const { tokens, doors } = table.gm.view;
    const vantage = JSON.stringify([doors, [...table.players.keys()].map((who) => tokens[who].at)]);
    if (vantage !== known) await ask(table.seats, { type: "sight" });
    known = vantage;
    if (command.kind === "move") await ask([command.seat], { type: "routes", by: command.by });
    await table.play(command);
  }
  return { commands, ...spent };
}
