"""Accounts: learners' and teachers' logins, merging and erasing."""
