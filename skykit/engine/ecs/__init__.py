"""The entity world: entities and components, systems, timers, tweens and snapshots."""
