// How the benchmark's tables play: close in or change places, strike or cast, keep something back, and react when asked.
// Every step is an option of the seat's own offer, filled in from the seat's own view.
import { Ground, stepsApart } from "./ground.js";

const SHIFTS = 0.5; // How often one who could strike from where it stands moves first.
const REACTS = 0.85; // How often a prompt is answered with something other than a pass.
const SHUTS = 0.1; // How often one who ends a turn by an open door shuts it.
const CASTS = 0.6; // How often one who has a spell or an ability at hand attacks with that.
const VARIES = 0.3; // How often any other attack is picked from all of them, and is not simply the first.
const MOST_ATTACKS = 3;
const FILLABLE = ["choice", "target", "targets", "tile"];

/** Mulberry32, so that a seed gives the same choices. */
function seeded(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

const blanks = (option) => (option.fields ?? []).filter((field) => !field.optional && !field.only_if);
const aimFor = (option, field) => (field.area ? option.hint?.aim?.[field.name] : undefined);
const fillable = (option) =>
  blanks(option).every((field) => aimFor(option, field) || (FILLABLE.includes(field.kind) && field.choices));
const isAbility = ({ step }) => step.do === "cast" || step.do === "ability";

function situation(view, menu) {
  const legal = menu.options.filter((option) => !option.refused);
  const me = view.tokens[menu.by];
  const enemies = Object.values(view.tokens).filter((one) => one.side !== me.side);
  const meant = (purpose) => legal.filter((option) => option.hint?.purpose === purpose);
  return { view, by: menu.by, me, enemies, legal, meant };
}

/** One table's players and GM. */
export class Tactics {
  constructor(seed) {
    this.random = seeded(seed);
    this.turn = {};
  }

  /**
   * Gives `{kind, option, step}`, where `kind` is what the report counts it as. `browse` gives the whole menu, to one
   * who wants something other than their usual attack.
   */
  async choose(view, menu, browse) {
    const now = situation(view, menu);
    if (menu.prompt) return { kind: "answer", ...this.answer(now) };
    return this.act(now, async () => situation(view, await browse()));
  }

  answer(now) {
    const ways = [...now.meant("defend"), ...now.meant("protect"), ...now.meant("hinder")].filter(fillable);
    ways.push(...this.attacks(now), ...now.meant("aid").filter(fillable));
    const reacts = ways.length && this.random() < REACTS;
    return this.filled(now, reacts ? this.pick(ways) : (now.meant("rest")[0] ?? now.legal.find(fillable)));
  }

  async act(now, browse) {
    const name = `${now.view.round} ${now.by}`;
    if (this.turn.name !== name) {
      this.turn = { name, moves: 0, attacks: 0, shifts: this.random() < SHIFTS, shuts: this.random() < SHUTS };
    }
    const [chore] = [...now.meant("stand"), ...now.meant("load")].filter(fillable);
    if (chore) return { kind: "other", ...this.filled(now, chore) };
    const ending = now.legal.find(({ step }) => step.do === "end_turn");
    const deed = this.move(now) ?? (await this.strike(now, browse)) ?? this.shut(now);
    return deed ?? { kind: "end_turn", ...this.filled(now, ending) };
  }

  move(now) {
    const { me, enemies } = now;
    const option = now.meant("move").find(({ step }) => step.do === "move");
    const engaged = this.attacks(now).length > 0;
    const { moves, attacks, shifts } = this.turn;
    if (!option || attacks || moves >= (engaged ? Number(shifts) : 2)) return null;

    const ground = new Ground(now.view, me);
    const reach = Math.min(6, Math.max(5, ...now.meant("attack").map(({ hint }) => hint.reach ?? 0)) / 5);
    const inReach = (tiles) => (tile) => enemies.some((one) => stepsApart(one.at, tile) <= tiles);
    const steps = 2 + Math.floor(this.random() * 4);
    const somewhere = (wanted) => (tile, taken) => taken >= steps && wanted(tile) && this.random() < 0.3;
    let path = engaged ? ground.pathTo(somewhere(inReach(reach)), 6) : ground.pathTo(inReach(1), 40);
    if (!path.length && !engaged && !moves)
      path = ground.pathTo(
        somewhere(() => true),
        6,
      );

    if (path.length && ground.isShut(path[0])) return this.door(now, "open", path[0]);
    // One who has walked already may have to begin with a sharp turn, which costs a step.
    const walked = now.view.vitals[now.by].gauges.some(({ key, value, most }) => key === "movement" && value < most);
    path = ground.within(path, option.fields[0].most - (walked ? 5 : 0));
    this.turn.moves += path.length ? 1 : 2;
    return path.length ? { kind: "move", option, step: { do: "move", path } } : null;
  }

  async strike(now, browse) {
    const pool = now.view.vitals[now.by].gauges.find(({ role }) => role === "pool").value;
    const spare = pool - (this.turn.attacks ? (now.meant("rest")[0].hint.keep ?? 0) : 0);
    const affordable = (from) => this.attacks(from).filter(({ hint }) => (hint.points ?? 0) <= spare);
    const ways = affordable(now);
    if (!ways.length || this.turn.attacks++ >= MOST_ATTACKS) return null;
    let [option] = ways; // The weapon in hand, if that reaches.
    if (ways.some(isAbility) && this.random() < CASTS) option = this.pick(affordable(await browse()).filter(isAbility));
    else if (this.random() < VARIES) option = this.pick(affordable(await browse()));
    return { kind: isAbility(option) ? "ability" : "attack", ...this.filled(now, option) };
  }

  shut(now) {
    if (!this.turn.shuts) return null;
    this.turn.shuts = false;
    return this.door(now, "close");
  }

  door(now, verb, at) {
    const option = now.legal.find(({ step }) => step.do === verb);
    const door = option?.fields[0].choices?.find(({ value }) => !at || stepsApart(value, at) === 0);
    return door ? { kind: "door", option, step: { do: verb, at: door.value } } : null;
  }

  attacks(now) {
    const aimed = (option) =>
      blanks(option).every((field) => (field.kind === "tile" ? aimFor(option, field) : this.values(now, field).length));
    return now.meant("attack").filter((option) => fillable(option) && aimed(option));
  }

  values({ view, me }, field) {
    const values = field.choices.map(({ value }) => value);
    return field.kind.startsWith("target")
      ? values.filter((who) => view.tokens[who] && view.tokens[who].side !== me.side)
      : values;
  }

  filled(now, option) {
    const step = structuredClone(option.step);
    for (const field of blanks(option)) {
      const [name, inner] = field.name.split(".");
      const value = aimFor(option, field) ?? this.valueFor(now, field);
      if (inner) step[name][inner] = value;
      else step[name] = value;
    }
    return { option, step };
  }

  valueFor(now, field) {
    const values = this.values(now, field);
    const value = field.kind === "choice" || !values.length ? field.choices[0].value : this.pick(values);
    return field.kind === "targets" ? [value] : value;
  }

  pick(some) {
    return some[Math.floor(this.random() * some.length)];
  }
}
