// node advise.js SEED: the same tactics for a fight without a server. Answers each line of {view, menu} with a choice.
// It may first answer null, to be sent the whole menu.
import { createInterface } from "node:readline";
import { Tactics } from "./tactics.js";

const tactics = new Tactics(Number(process.argv[2]));
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

async function browse() {
  console.log("null");
  return JSON.parse((await lines.next()).value);
}

for await (const line of lines) {
  const { view, menu } = JSON.parse(line);
  const { kind, step } = await tactics.choose(view, menu, browse);
  console.log(JSON.stringify({ kind, step }));
}
