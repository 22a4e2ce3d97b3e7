"""A school's own rules: codes, sets, marks, live activities, reports and exports."""
