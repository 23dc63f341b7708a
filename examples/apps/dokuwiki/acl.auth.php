# Anyone reads, and a user also writes.
*	@ALL	1
*	@user	8
