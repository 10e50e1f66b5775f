const SECONDS_PER_UNIT = { s: 1, m: 60, h: 3600 };

/** Returns the number of seconds in a duration such as "2m". */
export function parseDuration(duration) {
  const match = /^(\d+)([smh])$/.exec(duration);
  if (!match) throw new Error(`duration must be an integer followed by s, m or h; received "${duration}"`);
  return match[1] * SECONDS_PER_UNIT[match[2]];
}
