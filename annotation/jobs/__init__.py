"""The job runner, and one handler module per kind of job."""
