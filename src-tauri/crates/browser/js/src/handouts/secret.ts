// Only Waymark's own world knows which fields were given a secret, and it answers by cancelling this event.

export const SECRET_QUERY = "waymark:secret";

export const holdsSecret = (el: Element) => !el.dispatchEvent(new Event(SECRET_QUERY, { cancelable: true }));
