// The load's pages beside real ones, in the same seats of one table: see benchmarks/real_pages.py, which sends the plan
// as the first line. For each further line it prints the next choice, and leaves it to the browsers to send.
import { createInterface } from "node:readline";
import { CounterturnTable } from "./counterturn.js";
import { Page } from "./page.js";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const table = new CounterturnTable(JSON.parse((await lines.next()).value), 0);
await table.join();
console.log(JSON.stringify({ id: table.id, secrets: table.pages.map(({ secret }) => secret) }));
for await (const _ of lines) {
  await table.settle();
  const sent = { ...Page.sent };
  const { page, choice } = await table.prepare();
  const { entry, view } = page.shared;
  console.log(JSON.stringify({ ...choice, sent, seat: table.pages.indexOf(page), entry, tokens: view.tokens }));
  table.last = { page };
  await table.timed(() => {});
  await page.ask({ type: "ping" }); // Its offer comes before this reply, as before that of a command of its own.
}
process.exit();
