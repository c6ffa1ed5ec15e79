const MARGIN = 12;

/** `LeadChart` draws one side's lead through a fight, above the line while it is ahead, and marks one place in it. */
export function LeadChart({ lead, marked, label }: { lead: number[]; marked: number; label: string }) {
  const top = lead.reduce((most, value) => Math.max(most, value), 10);
  const bottom = lead.reduce((least, value) => Math.min(least, value), -10);
  const x = (place: number) => 2 + (96 * place) / Math.max(1, lead.length - 1);
  const y = (value: number) => MARGIN + ((100 - 2 * MARGIN) * (top - value)) / (top - bottom);
  const line = lead.map((value, place) => `${x(place)} ${y(value)}`).join("L");
  const area = `M${x(0)} ${y(0)}L${line}V${y(0)}z`;
  const level = y(0);
  return (
    <figure class="lead-chart">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <svg height={level} aria-hidden="true">
          <path class="ahead" d={area} />
        </svg>
        <svg y={level} aria-hidden="true">
          <path class="behind" d={area} transform={`translate(0 ${-level})`} />
        </svg>
        <path class="level" d={`M0 ${level}H100`} />
        <path class="course" d={`M${line}`} />
        <path class="marked" d={`M${x(marked)} ${y(lead[marked] ?? 0)}h0.001`} />
      </svg>
      <figcaption>{label}</figcaption>
    </figure>
  );
}
