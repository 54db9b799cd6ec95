! Every call of mpe_logf.h, with blank-padded strings. Needs 2 ranks.
      program states
      implicit none
      include 'mpif.h'
      include 'mpe_logf.h'
      integer rank, ierr, first, last, mark, a, b, position, total
      character*60 name, color, prefix
      character*32 info

      call MPI_Init(ierr)
      call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
      total = MPE_Init_log()
      total = total + MPE_Log_get_state_eventIDs(first, last)
      total = total + MPE_Log_get_solo_eventID(mark)
      a = MPE_Log_get_event_number()
      b = MPE_Log_get_event_number()
      name = 'solve'
      color = 'red'
      total = total + MPE_Describe_info_state(first, last, name, color,
     &                                        'x=%E in %s')
      total = total + MPE_Describe_state(a, b, 'plain', 'blue')
      total = total + MPE_Describe_info_event(mark, 'mark', color, '%d')
      total = total + MPE_Describe_event(6000, 'tick', color)

      total = total + MPE_Log_event(first, 0, '')
      total = total + MPE_Log_event(a, 0, 'text')
      if (rank .eq. 0) total = total + MPE_Log_send(1, 7, 64)
      call MPI_Barrier(MPI_COMM_WORLD, ierr)
      if (rank .eq. 1) total = total + MPE_Log_receive(0, 7, 64)
      total = total + MPE_Log_event(b, 0, ' ')
      position = 0
      total = total + MPE_Log_pack(info, position, 'E', 1, 2.5d0)
      call pack_text(info, position)
      total = total + MPE_Log_event(last, 0, info)
      call log_number(mark, 17)
      total = total + MPE_Log_bare_event(6000)
      total = total + MPE_Stop_log()
      total = total + MPE_Log_bare_event(6000)
      total = total + MPE_Start_log()
      total = total + MPE_Log_sync_clocks()

      if (rank .eq. 0) print '(i0,1x,i0)', total,
     &                                     MPE_Initialized_logging()
      prefix = 'fortran'
      total = MPE_Finish_log(prefix)
      call MPI_Finalize(ierr)
      end

      subroutine pack_text(info, position)
      include 'mpe_logf.h'
      character*32 info
      integer position, ierr
      ierr = MPE_Log_pack(info, position, 's', 4, 'loop')
      end

      subroutine log_number(event, number)
      include 'mpe_logf.h'
      character*32 info
      integer event, number, position, ierr
      position = 0
      ierr = MPE_Log_pack(info, position, 'd', 1, number)
      ierr = MPE_Log_info_event(event, info)
      end
