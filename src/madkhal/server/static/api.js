const TIMEOUT_MINUTES = 2;
const MS_PER_MINUTE = 60_000;
// The API's own messages for these statuses name command-line options.
const MESSAGES_BY_STATUS = {
  408: "the connection is too slow for a text this long. Try a shorter part",
  413: "the text is too long. Divide it, and analyse one part at a time",
  503: "the server is busy. Try again in a moment",
};

// Returns the tokens of `text`, or throws an Error whose message is for the user. `signal` cancels the request.
export async function fetchTokens(text, signal) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MINUTES * MS_PER_MINUTE);
  try {
    const response = await fetch("analyze", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ text }),
      signal: AbortSignal.any([signal, timeout.signal]),
    });
    if (!response.ok) throw new Error(await readErrorMessage(response));
    return (await response.json()).tokens;
  } catch (error) {
    if (timeout.signal.aborted) throw new Error(`the server did not answer within ${TIMEOUT_MINUTES} minutes`);
    throw error instanceof TypeError ? new Error("the server cannot be reached") : error;
  } finally {
    clearTimeout(timer);
  }
}

async function readErrorMessage(response) {
  const { detail } = await response.json().catch(() => ({}));
  return MESSAGES_BY_STATUS[response.status] ?? detail ?? `the server answered with status ${response.status}`;
}
