"""Archives, score sheets and backups: a history on its way in or out."""
