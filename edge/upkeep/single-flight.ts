/**
 * Runs `work` for a key, one run at a time. A request made during a run gets one more run after it,
 * since the first may have passed the point that the request was about.
 */
export function singleFlight(work: (key: string) => Promise<void>): (key: string) => Promise<void> {
  const flights = new Map<string, { again: boolean; done: Promise<void> }>();

  async function fly(key: string, flight: { again: boolean }): Promise<void> {
    try {
      while (flight.again) {
        flight.again = false;
        await work(key);
      }
    } finally {
      flights.delete(key);
    }
  }

  return (key) => {
    const running = flights.get(key);
    if (running) {
      running.again = true;
      return running.done;
    }
    const flight = { again: true, done: Promise.resolve() };
    flights.set(key, flight);
    return flight.done = fly(key, flight);
  };
}
