"""Header values as typed specs: monsters, items, features, depths and looks."""
