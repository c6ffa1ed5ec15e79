// What one audience is shown. Its pages share it, so that the load decodes each update once.
const MAP_LISTS = ["solid", "difficult", "walls", "windows"];

function changed(members = [], removed = [], added = []) {
  const gone = new Set(removed.map((member) => JSON.stringify(member)));
  return [...(gone.size ? members.filter((member) => !gone.has(JSON.stringify(member))) : members), ...added];
}

export class SharedView {
  entry = 0;
  /** Whether the latest update changed a token or a door. */
  rearranged = false;

  /** Takes a snapshot or an update, unless another page has brought it already. */
  take(message) {
    if (this.latest?.equals(message)) return;
    const { head, view, patch } = JSON.parse(message);
    if (head.n <= this.entry) return;
    [this.latest, this.entry] = [message, head.n];
    if (view) this.view = view;
    else this.apply(patch);
  }

  /** Only what the tactics read is kept up. */
  apply({ set = {}, tokens, vitals, vitals_changes = {}, removed = {}, added = {} }) {
    const { view } = this;
    const touched = Object.keys({ ...removed, ...added });
    const patched = (whole, name) => ({ [name]: changed(whole[name], removed[name], added[name]) });
    for (const name of touched) {
      if (MAP_LISTS.includes(name)) view.map = { ...view.map, ...patched(view.map, name) };
      else if (name === "tiles") view.explored = { ...view.explored, ...patched(view.explored, name) };
      else if (name === "doors") Object.assign(view, patched(view, name));
    }
    Object.assign(view, set);
    for (const [part, changes] of Object.entries({ tokens, vitals })) {
      for (const [who, now] of Object.entries(changes ?? {})) {
        if (now) view[part][who] = now;
        else delete view[part][who];
      }
    }
    for (const [who, { values = [], set }] of Object.entries(vitals_changes)) {
      for (const [at, value] of values.entries()) view.vitals[who].gauges[at].value = value;
      Object.assign(view.vitals[who], set);
    }
    this.rearranged = !!tokens || "doors" in set || touched.includes("doors");
  }
}
