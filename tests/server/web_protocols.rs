//! HTTP and the WebSocket as their standards have them, directly and behind a proxy.
