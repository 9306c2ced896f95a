import { DAY, HOUR, MINUTE, SECOND } from "../../shared/clock.ts";
import type { Notation } from "./convention.ts";

const DATE = /^(\d{4}|\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)(?:[ T]+(\d.*))?$/;
const TIME =
  /^(\d\d?):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)? ?([ap]m)? ?(?:z|utc|([+-]\d\d):?(\d\d))?$/i;

/** Moments in milliseconds, written year first, day first or month first. UTC unless they say. */
export const dates: Notation<number> = {
  readings(text, column) {
    const [, first = "", separator, second = "", third = "", time] =
      DATE.exec(text.normalize("NFKC")) ?? [];
    // As in WooCommerce's product editor, a sale lasts through its last day.
    const untimed = column === "saleEnds" ? DAY - SECOND : 0;
    const sinceMidnight = time === undefined ? untimed : timeOfDay(time);
    if (separator === undefined || sinceMidnight === undefined) return [undefined, undefined];

    const moment = (year: string, month: string, day: string) => {
      const fullYear = Number(year) + (year.length < 4 ? 2000 : 0);
      const date = new Date(Date.UTC(fullYear, Number(month) - 1, Number(day)));
      const exists = date.getUTCMonth() + 1 === Number(month) && date.getUTCDate() === Number(day);
      return exists ? date.getTime() + sinceMidnight : undefined;
    };
    if (first.length === 4) return [moment(first, second, third), moment(first, second, third)];
    // Nobody who writes dates with dots puts the month first.
    const monthFirst = separator === "." ? undefined : moment(third, first, second);
    return [moment(third, second, first), monthFirst];
  },
  invalid: "is not understood as a date. Write it as 2027-03-31 or 2027-03-31 23:59:59.",
  ambiguous: "could begin with the day or the month, and the file's other dates do not settle " +
    "which. Write it year first, as 2027-03-31.",
};

function timeOfDay(text: string): number | undefined {
  const [, hours, minutes, seconds = 0, half, zoneHours = "0", zoneMinutes = 0] = TIME.exec(text) ??
    [];
  if (hours === undefined || Number(hours) > 23) return undefined;
  const hour = half ? Number(hours) % 12 + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hours);
  const zone = Number(zoneHours) * HOUR +
    Number(zoneMinutes) * (zoneHours.startsWith("-") ? -MINUTE : MINUTE);
  return hour * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND - zone;
}
