import { sameJson } from "../lib/json";
import type { Field, Option } from "../wire/types";
import { isPickedOnMap, singleChoices } from "./options";
import type { Tile } from "./tiles";

type Values = Record<string, unknown>;

/** An area as the `area` query takes it. One around its owner has no tile. */
export interface AimedArea {
  shape: NonNullable<Field["area"]>[0];
  feet: number;
  at?: Tile;
}

function hasOneAnswer(field: Field): boolean {
  return !field.optional && !field.deliberate && singleChoices(field).length === 1;
}

function defaultValue(field: Field): unknown {
  if (field.suggested?.length) return field.suggested;
  if (field.optional || field.deliberate) return undefined;
  if (field.kind === "choice" || hasOneAnswer(field)) return field.choices?.[0]?.value;
  if (field.kind === "target") {
    const [sensible, another] = singleChoices(field).filter(({ warning }) => !warning);
    return another ? undefined : sensible?.value;
  }
  if (field.kind === "targets" && field.choices?.length === 1 && !field.repeats) return [field.choices[0]?.value];
  if (field.kind === "flag") return false;
  return field.kind === "number" && (field.least ?? 0) > 0 ? field.least : undefined;
}

function isFilled({ kind, sides }: Field, value: unknown): boolean {
  if (kind === "faces") return Array.isArray(value) && value.length === sides?.length;
  return value !== undefined && value !== "" && !sameJson(value, []);
}

function withNested(step: Values, [name = "", ...deeper]: string[], value: unknown): Values {
  return { ...step, [name]: deeper.length ? withNested((step[name] ?? {}) as Values, deeper, value) : value };
}

/**
 * `CommandDraft` is an option with its fields partly filled in. It is immutable, and its `step` is what will be sent.
 */
export class CommandDraft {
  constructor(
    readonly by: string,
    readonly option: Option,
    /** A ruling comes from the GM's forms and not from the offer, and may carry a reason. */
    readonly isRuling = false,
    private readonly entered: Values = {},
    /** The field that was last touched. */
    private readonly focus?: string,
  ) {}

  /** The fields that are asked, given the answers to those before them. */
  get fields(): Field[] {
    const asked: Field[] = [];
    for (const field of this.option.fields ?? []) {
      const [name, wanted] = field.only_if ?? [];
      const fits = (value: unknown) => (wanted === null ? !!value : value === wanted);
      if (!name || asked.some((other) => other.name === name && fits(this.valueOf(other)))) asked.push(field);
    }
    return asked;
  }

  get values(): Values {
    return Object.fromEntries(this.fields.map((field) => [field.name, this.valueOf(field)]));
  }

  get missing(): Field[] {
    return this.fields.filter((field) => !field.optional && !isFilled(field, this.valueOf(field)));
  }

  /** The fields that leave anything to decide. */
  get open(): Field[] {
    return this.fields.filter((field) => !hasOneAnswer(field));
  }

  /** What sending it would lose or waste: the option's own warning, and those of the choices that are picked. */
  get warnings(): string[] {
    const picked = this.fields.flatMap((field) => {
      const values = field.kind === "targets" ? ((this.valueOf(field) ?? []) as unknown[]) : [this.valueOf(field)];
      const listed = field.choices ?? field.warned ?? [];
      return listed.filter((choice) => values.some((value) => sameJson(choice.value, value)));
    });
    return [...new Set([this.option, ...picked].flatMap((one) => one?.warning ?? []))];
  }

  /** Whether filling the one open field says all there is to say, so that no confirmation is asked. */
  get isOneTap(): boolean {
    const [only, ...others] = this.option.fields ?? [];
    if (this.isRuling || !only || only.optional || others.length > 0) return false;
    // An area is placed among many small tiles, and its dice leave no way to take a stray tap back.
    if (only.area || only.prices?.length || this.option.around != null) return false;
    return singleChoices(only).length > 0;
  }

  /** Even a one-tap draft waits to be confirmed if it has a warning, or came already aimed from a tap on the map. */
  get awaitsConfirmation(): boolean {
    return !this.isOneTap || this.warnings.length > 0 || (!!this.mapField && this.missing.length === 0);
  }

  /** The whole price, where what is filled in has raised it above the option's own. */
  get raisedPrice(): string | undefined {
    const field = this.fields.find(({ prices }) => prices?.length);
    const value = field && this.valueOf(field);
    const place = Array.isArray(value) ? value.length - 1 : field?.choices?.findIndex((one) => one.value === value);
    const price = field?.prices?.[place ?? 0];
    return price === field?.prices?.[0] ? undefined : price;
  }

  /** The area that it would affect, once that is aimed. */
  get area(): AimedArea | undefined {
    const field = this.fields.find(({ area }) => area);
    const at = field && (this.valueOf(field) as Tile | undefined);
    if (field?.area) return at && { shape: field.area[0], feet: field.area[1], at };
    return this.option.around == null ? undefined : { shape: "around", feet: this.option.around };
  }

  /** The field that a tap on the map fills. */
  get mapField(): Field | undefined {
    const candidates = this.fields.filter(isPickedOnMap);
    return candidates.find(({ name }) => name === this.focus) ?? this.missing.find(isPickedOnMap) ?? candidates[0];
  }

  get step(): Values {
    const filled = this.fields.filter((field) => isFilled(field, this.valueOf(field)));
    return filled.reduce(
      (step, field) => withNested(step, field.name.split("."), this.valueOf(field)),
      this.option.step,
    );
  }

  with(field: Field, value: unknown): CommandDraft {
    const takesMoreTaps = field.kind === "tiles" || field.kind === "targets" || field.kind === "path";
    const entered = { ...this.entered, [field.name]: value };
    return new CommandDraft(this.by, this.option, this.isRuling, entered, takesMoreTaps ? field.name : undefined);
  }

  /** The same answers, to the option as a later offer has it. */
  on(option: Option): CommandDraft {
    return new CommandDraft(this.by, option, this.isRuling, this.entered, this.focus);
  }

  focusedOn(field: Field): CommandDraft {
    return new CommandDraft(this.by, this.option, this.isRuling, this.entered, field.name);
  }

  private valueOf(field: Field): unknown {
    if (!(field.name in this.entered)) return defaultValue(field);
    const entered = this.entered[field.name];
    // Fields may share a name, so this may be the answer to another, which an earlier field has since replaced.
    const isForeign = field.kind === "choice" && !singleChoices(field).some(({ value }) => sameJson(value, entered));
    return isForeign ? defaultValue(field) : entered;
  }
}
