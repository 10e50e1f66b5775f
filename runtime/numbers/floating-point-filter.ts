// Floating-point filters for a short arithmetic expression that is evaluated in doubles. `size` is the same expression
// evaluated on magnitudes, without cancellation. Each operand and operation adds an error of at most 2^-52·`size`.

const MARGIN = 1e-13;

/** Whether `n` is a double that is zero or large enough that a short expression cannot underflow. */
export function isUnderflowSafe(n: unknown): n is number {
  return typeof n === "number" && (Math.abs(n) > 1e-20 || n === 0);
}

/** Returns `value` if the error bound proves its sign, and otherwise NaN. */
export function filterSign(value: number, size: number): number {
  return Math.abs(value) > size * MARGIN ? value : NaN;
}

/** Returns `value` if the error bound proves which two integers it lies between, and otherwise NaN. */
export function filterRounding(value: number, size: number): number {
  return Math.abs(value - Math.floor(value + 0.5)) > size * MARGIN ? value : NaN;
}
