import type { Tone } from "./Badge";

/** How much of `total` is done, in parts of different tones. */
export function Meter({ label, total, parts }: { label: string; total: number; parts: [Tone, number][] }) {
  const done = parts.reduce((sum, [, count]) => sum + count, 0);
  return (
    <div className="meter" role="progressbar" aria-label={label} aria-valuemax={total} aria-valuenow={done}>
      {parts.map(([tone, count]) => (
        <span key={tone} data-tone={tone} style={{ width: `${(100 * count) / Math.max(total, 1)}%` }} />
      ))}
    </div>
  );
}
