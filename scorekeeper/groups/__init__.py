"""Who is let in: joining a group, inviting phones, and hosting many groups."""
