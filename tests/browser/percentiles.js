/** Prints times in milliseconds, for the `measure-*` scripts. */
export function print(name, samples, target) {
  const sorted = samples.toSorted((a, b) => a - b);
  const [median, high, worst] = [0.5, 0.95, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(1));
  const aim = target ? ` (target ${target} ms)` : "";
  console.log(`${name}: median ${median} ms, 95% ${high} ms, worst ${worst} ms of ${sorted.length}${aim}`);
}
