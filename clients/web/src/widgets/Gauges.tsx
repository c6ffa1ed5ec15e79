import type { Gauge } from "../wire/types";

export function Gauges({ gauges }: { gauges: Gauge[] }) {
  return (
    <ul class="gauges">
      {gauges.map(({ key, label, role, value, most }) => (
        <li key={key} class={role}>
          <span>{label}</span>{" "}
          <b>
            {value}
            {most !== null && <small>/{most}</small>}
          </b>
          {!!most && <progress value={value} max={most} aria-label={label} class={value * 2 <= most ? "low" : ""} />}
        </li>
      ))}
    </ul>
  );
}
