// The one way to the answers. A published site puts a worker behind a module of its own with this name.

const UNREACHABLE = "The workbench is not answering. Start rangeband serve again, and reload: your edits are kept.";

/** The reply to one question, which `signal` may drop. If no reply can come, it throws a message for the user. */
export async function send(name, question, signal) {
  const headers = { "Content-Type": "application/json" };
  try {
    const response = await fetch(`api/${name}`, { method: "POST", headers, body: JSON.stringify(question), signal });
    return await response.json();
  } catch (cause) {
    throw new Error(UNREACHABLE, { cause });
  }
}
