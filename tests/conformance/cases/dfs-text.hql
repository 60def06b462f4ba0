dfs -put /data/trees.csv.gz /data/inbox;
dfs -text /data/inbox/a.csv /data/inbox/trees.csv.gz;
dfs -text /data/inbox/none.csv;
dfs -text /data/inbox;
