import type { Choice, Field, Option } from "../wire/types";

type Values = Record<string, unknown>;

export const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

export const keyOf = ({ label, step }: Option) => label + JSON.stringify(step);

export const hasBlank = (option: Option, kind: Field["kind"]) => !!option.fields?.some((field) => field.kind === kind);

export const worksDoor = ({ step }: Option) => step.do === "open" || step.do === "close" || step.do === "door";

export function isOnMap({ kind }: Field): boolean {
  return kind === "target" || kind === "tile" || kind === "tiles" || kind === "path";
}

/** The answers to a field that takes one from a list. */
export function listed({ kind, choices = [] }: Field): Choice[] {
  return kind === "choice" || kind === "target" || kind === "tile" ? choices : [];
}

/** Whether every answer to its first blank is probably a mistake, as for an attack with only friends in reach. */
export function hasNoGoodChoice({ fields: [first] = [] }: Option): boolean {
  return !!first?.deliberate && listed(first).length > 0 && listed(first).every(({ warning }) => warning);
}

function hasOneAnswer(field: Field): boolean {
  return !field.optional && !field.deliberate && listed(field).length === 1;
}

function preset(field: Field): unknown {
  if (field.optional || field.deliberate) return undefined;
  if (field.kind === "choice" || hasOneAnswer(field)) return field.choices?.[0]?.value;
  if (field.kind === "target") {
    const [sensible, another] = listed(field).filter(({ warning }) => !warning);
    return another ? undefined : sensible?.value;
  }
  if (field.kind === "flag") return false;
  return field.kind === "number" && (field.least ?? 0) > 0 ? field.least : undefined;
}

function isFilled({ kind, sides }: Field, value: unknown): boolean {
  if (kind === "faces") return Array.isArray(value) && value.length === sides?.length;
  return value !== undefined && value !== "" && !same(value, []);
}

function nested(step: Values, [name = "", ...deeper]: string[], value: unknown): Values {
  return { ...step, [name]: deeper.length ? nested((step[name] ?? {}) as Values, deeper, value) : value };
}

/** An option with its blanks partly filled in. */
export class Draft {
  constructor(
    readonly by: string,
    readonly option: Option,
    /** A ruling comes from the GM's forms and not from the offer, and may carry a reason. */
    readonly isRuling = false,
    private readonly entered: Values = {},
    /** The blank that was last touched. */
    private readonly focus?: string,
  ) {}

  /** The fields that are asked, given the answers to those before them. */
  get blanks(): Field[] {
    const asked: Field[] = [];
    for (const field of this.option.fields ?? []) {
      const [name, wanted] = field.only_if ?? [];
      if (!name || asked.some((other) => other.name === name && this.valueOf(other) === wanted)) asked.push(field);
    }
    return asked;
  }

  get values(): Values {
    return Object.fromEntries(this.blanks.map((field) => [field.name, this.valueOf(field)]));
  }

  get missing(): Field[] {
    return this.blanks.filter((field) => !field.optional && !isFilled(field, this.valueOf(field)));
  }

  /** The blanks that leave anything to decide. */
  get open(): Field[] {
    return this.blanks.filter((field) => !hasOneAnswer(field));
  }

  /** What sending it would lose or waste: the option's own warning, and those of the choices that are picked. */
  get warnings(): string[] {
    const picked = this.blanks.map((field) => listed(field).find(({ value }) => same(value, this.valueOf(field))));
    return [...new Set([this.option, ...picked].flatMap((one) => one?.warning ?? []))];
  }

  /** Whether filling the one open blank says all there is to say, so that no confirmation is asked. */
  get isOneTap(): boolean {
    const [only, ...others] = this.option.fields ?? [];
    if (this.isRuling || !only || only.optional || others.length > 0) return false;
    // An area is placed among many small tiles, and its dice leave no way to take a slip back.
    if (this.option.hint?.area != null) return false;
    return listed(only).length > 0;
  }

  /** Even a one-tap draft waits to be confirmed if it has a warning, or came already aimed from a tap on the map. */
  get awaitsConfirmation(): boolean {
    return !this.isOneTap || this.warnings.length > 0 || (!!this.mapBlank && this.missing.length === 0);
  }

  /** The blank that a tap on the map fills. */
  get mapBlank(): Field | undefined {
    const candidates = this.blanks.filter(isOnMap);
    return candidates.find(({ name }) => name === this.focus) ?? this.missing.find(isOnMap) ?? candidates[0];
  }

  get step(): Values {
    const filled = this.blanks.filter((field) => isFilled(field, this.valueOf(field)));
    return filled.reduce((step, field) => nested(step, field.name.split("."), this.valueOf(field)), this.option.step);
  }

  with(field: Field, value: unknown): Draft {
    const takesMoreTaps = field.kind === "tiles" || field.kind === "path";
    const entered = { ...this.entered, [field.name]: value };
    return new Draft(this.by, this.option, this.isRuling, entered, takesMoreTaps ? field.name : undefined);
  }

  focusedOn(field: Field): Draft {
    return new Draft(this.by, this.option, this.isRuling, this.entered, field.name);
  }

  private valueOf(field: Field): unknown {
    if (!(field.name in this.entered)) return preset(field);
    const entered = this.entered[field.name];
    // Fields may share a name, so this may be the answer to another, which an earlier blank has since replaced.
    const isForeign = field.kind === "choice" && !listed(field).some(({ value }) => same(value, entered));
    return isForeign ? preset(field) : entered;
  }
}
