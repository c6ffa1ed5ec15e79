import { useEffect, useState } from "preact/hooks";

const TICK_MS = 250;

/** `PromptCountdown` shows the seconds left to answer. `deadline` is on the clock of `performance.now`. */
export function PromptCountdown({ deadline }: { deadline: number }) {
  const secondsLeft = () => Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  const [seconds, setSeconds] = useState(secondsLeft);
  useEffect(() => {
    const ticking = setInterval(() => setSeconds(secondsLeft()), TICK_MS);
    return () => clearInterval(ticking);
  }, [deadline]);
  return (
    <p class="countdown" role="timer" aria-label="Time left">
      {seconds} s
    </p>
  );
}
