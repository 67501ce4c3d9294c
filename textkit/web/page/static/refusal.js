/** A failure that has been put into words: its cause, and the way out. */
export class Refusal extends Error {
  constructor({ code, message, hint }) {
    super(message);
    Object.assign(this, { code, hint });
  }
}
