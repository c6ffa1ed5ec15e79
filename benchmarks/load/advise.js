// node advise.js SEED: the same tactics for a fight without a server. Answers each line of {view, menu} with a choice.
import { createInterface } from "node:readline";
import { Tactics } from "./tactics.js";

const tactics = new Tactics(Number(process.argv[2]));
for await (const line of createInterface({ input: process.stdin })) {
  const { view, menu } = JSON.parse(line);
  const { kind, step } = await tactics.choose(view, menu);
  console.log(JSON.stringify({ kind, step }));
}
