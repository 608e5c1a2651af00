"""Property tests are seeded and quick. `--hypothesis-profile thorough` runs many more cases."""

from hypothesis import HealthCheck, settings

_common = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=150, derandomize=True, **_common)
settings.register_profile("thorough", max_examples=5000, **_common)
settings.load_profile("quick")
