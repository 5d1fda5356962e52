// Engines differ in the last bits of Math.sin and its kin. They agree on + - * /, sqrt and rounding, so these use no more.

const TURN = 2 * Math.PI;
const QUARTER = Math.PI / 2;
/** A quarter turn in two parts. The first has so few bits that its multiples are exact. */
const QUARTER_HEAD = Math.fround(QUARTER);
/** What `Math.PI / 2` lacks of the true quarter turn is the last term. */
const QUARTER_TAIL = QUARTER - QUARTER_HEAD + 6.123233995736766e-17;
const LN2_HEAD = Math.fround(Math.LN2);
const LN2_TAIL = Math.LN2 - LN2_HEAD + 2.3190468138462996e-17;

/** Taylor's series, nested, for at most an eighth of a turn: sine over x from `first` 2, cosine from 1. */
function series(x: number, first: 1 | 2): number {
  const square = x * x;
  let sum = 1;
  for (let n = first + 14; n >= first; n -= 2) sum = 1 - (sum * square) / (n * (n + 1));
  return sum;
}

/** The sine of an angle plus some quarter turns. */
function shiftedSine(angle: number, shift: number): number {
  const x = Math.abs(angle) > 1e8 ? angle % TURN : angle;
  const quarters = Math.round(x / QUARTER);
  const rest = x - quarters * QUARTER_HEAD - quarters * QUARTER_TAIL;
  const quadrant = (quarters + shift) & 3;
  const value = quadrant & 1 ? series(rest, 1) : rest * series(rest, 2);
  return quadrant & 2 ? 0 - value : value;
}

/** x + sign x^3/3 + x^5/5 + sign x^7/7 ..., for x up to 0.2. */
function oddSeries(x: number, sign: 1 | -1): number {
  const ratio = sign * x * x;
  // Written out, so that each fraction is a constant.
  const tail = 1 / 13 + ratio * (1 / 15 + ratio * (1 / 17 + ratio * (1 / 19 + ratio * (1 / 21 + ratio * (1 / 23)))));
  return (
    x * (1 + ratio * (1 / 3 + ratio * (1 / 5 + ratio * (1 / 7 + ratio * (1 / 9 + ratio * (1 / 11 + ratio * tail))))))
  );
}

function atan(x: number): number {
  if (Math.abs(x) > 1) return Math.sign(x) * QUARTER - atan(1 / x);
  const half = x / (1 + Math.sqrt(1 + x * x));
  return 4 * oddSeries(half / (1 + Math.sqrt(1 + half * half)), -1);
}

function atan2(y: number, x: number): number {
  if (x === 0) return Math.sign(y) * QUARTER;
  if (x > 0) return atan(y / x);
  return atan(y / x) + (y < 0 ? -Math.PI : Math.PI);
}

function wholePower(base: number, exponent: number): number {
  let result = 1;
  let square = base;
  for (let left = Math.abs(exponent); left > 0; left = Math.floor(left / 2)) {
    if (left % 2 === 1) result *= square;
    square *= square;
  }
  return exponent < 0 ? 1 / result : result;
}

function exp(x: number): number {
  if (Math.abs(x) > 750) return x > 0 ? Infinity : 0;
  const doublings = Math.round(x / Math.LN2);
  const rest = x - doublings * LN2_HEAD - doublings * LN2_TAIL;
  let sum = 1;
  for (let n = 14; n >= 1; n--) sum = 1 + (sum * rest) / n;
  return sum * wholePower(2, doublings);
}

function log(x: number): number {
  if (x === 0) return -Infinity;
  if (!(x > 0)) return NaN;
  if (x === Infinity) return x;
  let rest = x;
  let doublings = 0;
  for (; rest > Math.SQRT2; rest /= 2) doublings++;
  for (; rest < Math.SQRT1_2; rest *= 2) doublings--;
  return doublings * Math.LN2 + 2 * oddSeries((rest - 1) / (rest + 1), 1);
}

/** `Math`'s functions, with results that are equal in every JavaScript engine. Use them in rules, so that replays hold. */
export const exact = /* @__PURE__ */ Object.freeze({
  sin: (angle: number): number => shiftedSine(angle, 0),
  cos: (angle: number): number => shiftedSine(angle, 1),
  tan: (angle: number): number => shiftedSine(angle, 0) / shiftedSine(angle, 1),
  asin: (x: number): number => atan2(x, Math.sqrt((1 - x) * (1 + x))),
  acos: (x: number): number => atan2(Math.sqrt((1 - x) * (1 + x)), x),
  atan,
  atan2,
  exp,
  log,
  pow: (base: number, exponent: number): number =>
    Number.isInteger(exponent) ? wholePower(base, exponent) : exp(exponent * log(base)),
  hypot: (x: number, y: number, z = 0): number => Math.sqrt(x * x + y * y + z * z),
  /** The same direction, from -π to π. */
  wrapAngle: (angle: number): number => angle - TURN * Math.round(angle / TURN),
});
