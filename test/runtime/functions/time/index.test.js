import test from "ava";
import { plantimestamp, timeadd } from "../../../../dist/runtime/functions/time/index.js";
import { callFunction } from "../../../support/call-function.js";

test("the calendar agrees with Date on every day of 400 years", (t) => {
  let text = "1801-01-01T12:00:00Z";
  for (let day = 1; day <= 146_097; day++) {
    const expected = new Date(Date.parse(text) + 86_400_000).toISOString().replace(".000", "");
    text = callFunction(timeadd, text, "24h");
    if (text !== expected) t.fail(`${text} should be ${expected}`);
  }
  t.is(text, "2201-01-01T12:00:00Z");
});

test("plantimestamp is constant until the next call", (t) => {
  const { now } = Date;
  let seconds = 0;
  let timestamps;
  Date.now = () => 1000 * seconds++;
  try {
    timestamps = [callFunction(plantimestamp), plantimestamp(), callFunction(plantimestamp)];
  } finally {
    Date.now = now;
  }
  // ava's assertions call Date.now, so they run after it is restored.
  t.deepEqual(timestamps, ["1970-01-01T00:00:00Z", "1970-01-01T00:00:00Z", "1970-01-01T00:00:01Z"]);
});
