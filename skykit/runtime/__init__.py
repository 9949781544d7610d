"""What every host shares: the session, its journal, assets, stores, diagnostics and dynamic resolution."""
