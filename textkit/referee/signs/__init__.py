"""Signs that a body is foreign, mere figures, or of a forbidden genre. They measure and do not rule."""
