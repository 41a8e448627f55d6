import os

from hypothesis import HealthCheck, settings

_USUAL = {"deadline": None, "suppress_health_check": list(HealthCheck), "database": None}
settings.register_profile("quick", max_examples=12, derandomize=True, **_USUAL)
settings.register_profile("usual", max_examples=60, derandomize=True, **_USUAL)
settings.register_profile("thorough", max_examples=1500, **_USUAL)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "usual"))
