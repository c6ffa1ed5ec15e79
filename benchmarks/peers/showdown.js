// node showdown.js WARM_UP BATTLES: the CPU that Pokémon Showdown's simulator takes for each player's choice, as JSON.
// Only the time that it spends on a choice is counted. Making the teams is not, and nor are the players, who read their
// requests and choose at random.
const { BattleStreams, RandomPlayerAI, Teams } = require("@pkmn/sim");
const { TeamGenerators } = require("@pkmn/randoms");

const FORMAT = "gen9randombattle";
Teams.setGeneratorFactory(TeamGenerators);

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Plays the nth battle to its end, and adds to `spent`. */
async function battle(n, spent) {
  const stream = new BattleStreams.BattleStream();
  const write = stream._write.bind(stream);
  stream._write = (chunk) => {
    if (!/^>p[12] /.test(chunk)) return write(chunk);
    const began = cpuMs();
    write(chunk);
    spent.ms += cpuMs() - began;
    spent.choices++;
  };
  const streams = BattleStreams.getPlayerStreams(stream);
  const opening = [`>start ${JSON.stringify({ formatid: FORMAT, seed: [n, 5, 6, 7] })}`];
  for (const side of [1, 2]) {
    const team = Teams.pack(Teams.generate(FORMAT, { seed: [2 * n + side, 2, 3, 4] }));
    opening.push(`>player p${side} ${JSON.stringify({ name: `P${side}`, team })}`);
    new RandomPlayerAI(streams[`p${side}`], { seed: [n, 1, 1, side] }).start();
  }
  streams.omniscient.write(opening.join("\n"));
  for await (const _ of streams.omniscient);
}

async function main(warmUp, battles) {
  const [unmeasured, spent] = [0, 1].map(() => ({ ms: 0, choices: 0 }));
  for (let n = 0; n < warmUp + battles; n++) await battle(n, n < warmUp ? unmeasured : spent);
  console.log(JSON.stringify({ choices: spent.choices, cpu_ms: spent.ms / spent.choices }));
}

main(...process.argv.slice(2).map(Number));
